/* The result, at the size that link previews use. */
#include "draw/pictures.h"

#include "draw/scene.h"
#include "export/pace.h"
#include "replay/story.h"
#include "replay/tally.h"
#include "support/text.h"

#include <stdio.h>

enum { WIDTH = 1200, HEIGHT = 630, LEFT = 56, COLUMN = 530, ARENA = 560, TRAIL_TICKS = 60 };

static void draw_contestant(cairo_t *pen, const Replay *replay, int side, double top) {
    enum { INDENT = 92, REST = COLUMN - INDENT, NUMBER = 110 };
    Tally tally = {0};
    tally_add(&tally, replay, side);
    int hits = tally_landed(&tally, ATTACK_MELEE) + tally_landed(&tally, ATTACK_RANGED);
    const Contestant *bot = &replay->bots[side];
    double hp = replay->result.hp[side];
    draw_robot(pen, side, (Vector){LEFT + 32, top + 48}, -G_PI / 2, 32, ink_of(side));
    write_text(pen, (Box){LEFT + INDENT, top, REST, 44}, (Lettering){32, INK_TEXT, true}, "%s",
               bot->name);
    write_text(pen, (Box){LEFT + INDENT, top + 42, REST - NUMBER, 30}, (Lettering){20, INK_DIM},
               "%s%s%d hit%s", bot->llm, *bot->llm ? " · " : "", hits, plural(hits));
    write_text(pen, (Box){LEFT + COLUMN - NUMBER, top + 42, NUMBER, 30},
               (Lettering){22, ink_of(side), true, ALIGN_RIGHT}, "%g HP", hp);
    draw_health(pen, (Box){LEFT + INDENT, top + 78, REST, 16}, side, hp / replay->rules.starting_hp,
                false);
}

static cairo_status_t write_bytes(void *file, const unsigned char *bytes, unsigned size) {
    return fwrite(bytes, 1, size, file) == size ? CAIRO_STATUS_SUCCESS : CAIRO_STATUS_WRITE_ERROR;
}

/* The winner's last blow says more of a match than the ticks of running that may follow it. */
static int telling_position(const Replay *replay) {
    Winner winner = replay->result.winner;
    for (int position = replay_length(replay); position > 0; position--) {
        const Tick *tick = replay_tick(replay, position - 1);
        if (winner == WINNER_DRAW ? tick_has_blow(tick)
                                  : strike_landed(tick->strikes[winner].outcome))
            return position;
    }
    return replay_length(replay);
}

bool write_card(const Replay *replay) {
    cairo_surface_t *surface = cairo_image_surface_create(CAIRO_FORMAT_RGB24, WIDTH, HEIGHT);
    cairo_t *pen = cairo_create(surface);
    g_autofree char *verdict = story_verdict(replay);
    g_autofree char *detail = story_detail(replay);
    int winner_ink = ink_of((int)replay->result.winner);
    fill_box(pen, (Box){0, 0, WIDTH, HEIGHT}, INK_BACK, 1);
    fill_box(pen, (Box){0, 0, 10, HEIGHT}, winner_ink, 1);
    write_text(pen, (Box){LEFT, 46, COLUMN, 30}, (Lettering){20, INK_DIM, true}, "B O T A R E N A");
    write_text(pen, (Box){LEFT, 88, COLUMN, 156},
               (Lettering){text_width(verdict) > 48 ? 30 : 42, winner_ink, true}, "%s", verdict);
    write_text(pen, (Box){LEFT, 246, COLUMN, 32}, (Lettering){20, INK_DIM}, "%s", detail);
    for (int side = 0; side < SIDES; side++)
        draw_contestant(pen, replay, side, 334 + 144 * side);
    Scene scene = {pen, replay, {WIDTH - ARENA - 30, (HEIGHT - ARENA) / 2.0, ARENA, ARENA}, 1.4};
    scene_draw_floor(&scene);
    scene_draw_trails(&scene, telling_position(replay), TRAIL_TICKS);
    scene_draw_moment(&scene, telling_position(replay));
    bool written =
        cairo_surface_write_to_png_stream(surface, write_bytes, stdout) == CAIRO_STATUS_SUCCESS;
    cairo_destroy(pen);
    cairo_surface_destroy(surface);
    return written;
}
