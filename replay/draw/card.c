/* Draws a match's result as a PNG, at the size that link previews use. */
#include "draw/pictures.h"

#include "draw/figures.h"
#include "draw/scene.h"
#include "replay/story.h"
#include "replay/tally.h"

#include <stdio.h>

enum { WIDTH = 1200, HEIGHT = 630, LEFT = 56, COLUMN = 530, ARENA = 580, TRAIL_TICKS = 12 };

static void draw_contestant(cairo_t *pen, const Replay *replay, int side, double top) {
    enum { INDENT = 92, REST = COLUMN - INDENT, NUMBER = 170 };
    g_autofree char *name = story_name(replay, side);
    Tally tally = {0};
    tally_add(&tally, replay, side);
    int hits = tally_hits(&tally);
    const Contestant *bot = &replay->bots[side];
    double hp = replay->result.hp[side];
    draw_robot(pen, side, (Vector){LEFT + 32, top + 48}, -G_PI / 2, 32, ink_of(side));
    write_text(pen, (Box){.x = LEFT + INDENT, .y = top, .width = REST, .height = 44},
               (Lettering){.size = 30, .ink = INK_TEXT, .bold = true, .keeps_end = true}, "%s",
               name);
    write_text(pen, (Box){.x = LEFT + INDENT, .y = top + 42, .width = REST - NUMBER, .height = 30},
               (Lettering){.size = 20, .ink = INK_DIM}, "%s%s%d hit%s", bot->llm,
               *bot->llm ? " · " : "", hits, plural(hits));
    write_text(pen,
               (Box){.x = LEFT + COLUMN - NUMBER, .y = top + 42, .width = NUMBER, .height = 30},
               (Lettering){.size = 22, .ink = ink_of(side), .bold = true, .align = ALIGN_RIGHT},
               "%s HP", story_amount(hp).text);
    draw_health(pen, (Box){.x = LEFT + INDENT, .y = top + 78, .width = REST, .height = 16}, side,
                hp / replay->rules.starting_hp, false);
}

static cairo_status_t write_bytes(void *file, const unsigned char *bytes, unsigned size) {
    return fwrite(bytes, 1, size, file) == size ? CAIRO_STATUS_SUCCESS : CAIRO_STATUS_WRITE_ERROR;
}

/* Returns the position in the film that the card shows, which is normally the match's end. If the
 * match reached the tick limit, the card shows the winner's last blow instead, because the final
 * ticks may be only a chase. */
static double telling_position(const Film *film) {
    const Replay *replay = film->replay;
    Winner winner = replay->result.winner;
    if (film->end > film->length)
        return film->length + 3;
    if (replay->result.reason == REASON_FORFEIT)
        return film->length;
    for (int position = replay_length(replay); position > 0; position--) {
        const Tick *tick = replay_tick(replay, position - 1);
        if (winner == WINNER_DRAW ? tick_has_blow(tick)
                                  : strike_landed(tick_strike(tick, winner).outcome))
            return position;
    }
    return replay_length(replay);
}

bool write_card(const Film *film, const Signature *signature) {
    const Replay *replay = film->replay;
    g_autofree char *cause = story_cause(replay, false);
    cairo_surface_t *surface = cairo_image_surface_create(CAIRO_FORMAT_RGB24, WIDTH, HEIGHT);
    cairo_t *pen = cairo_create(surface);
    g_autofree char *verdict = story_verdict(replay);
    g_autofree char *detail = story_detail(replay);
    int winner_ink = ink_of((int)replay->result.winner);
    fill_box(pen, (Box){.x = 0, .y = 0, .width = WIDTH, .height = HEIGHT}, INK_BACK, 1);
    fill_box(pen, (Box){.x = 0, .y = 0, .width = 10, .height = HEIGHT}, winner_ink, 1);
    draw_signature(pen, (Box){.x = LEFT, .y = 32, .width = COLUMN, .height = 38},
                   (Lettering){.size = 22, .ink = INK_DIM, .bold = true}, signature);
    write_text(
        pen, (Box){.x = LEFT, .y = 76, .width = COLUMN, .height = 150},
        (Lettering){.size = text_width(verdict) > 40 ? 28 : 42, .ink = winner_ink, .bold = true},
        "%s", verdict);
    write_text(pen, (Box){.x = LEFT, .y = 226, .width = COLUMN, .height = 58},
               (Lettering){.size = 22, .ink = INK_TEXT, .keeps_end = true}, "%s", cause);
    write_text(pen, (Box){.x = LEFT, .y = 288, .width = COLUMN, .height = 28},
               (Lettering){.size = 18, .ink = INK_DIM}, "%s", detail);
    for (int side = 0; side < SIDES; side++)
        draw_contestant(pen, replay, side, 356 + 130 * side);
    Stage stage =
        stage_at(pen, film, (Box){.x = WIDTH - ARENA, .y = 0, .width = ARENA, .height = HEIGHT},
                 telling_position(film));
    scene_draw(&stage, TRAIL_TICKS);
    bool written =
        cairo_surface_write_to_png_stream(surface, write_bytes, stdout) == CAIRO_STATUS_SUCCESS;
    cairo_destroy(pen);
    cairo_surface_destroy(surface);
    return written;
}
