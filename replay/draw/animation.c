/* The match as a GIF for chat. */
#include "draw/pictures.h"

#include "draw/gif.h"
#include "draw/scene.h"
#include "export/pace.h"
#include "replay/story.h"
#include "support/text.h"

#include <math.h>

enum {
    WIDTH = 480,
    HEAD = 68,
    FOOT = 22,
    HEIGHT = HEAD + WIDTH + FOOT,
    EDGE = 12,
    CORNER = 216,
    TRAIL_TICKS = 7
};

/* A longer match is shown faster, which bounds the file's size and the time to draw it. */
enum { MOST_FRAMES = 240, FRAME_HUNDREDTHS = 6, OPENING_HUNDREDTHS = 70, CLOSING_HUNDREDTHS = 300 };

static Box corner_box(int side, double top, double height) {
    return (Box){side == 0 ? EDGE : WIDTH - EDGE - CORNER, top, CORNER, height};
}

static Scene scene_on(cairo_t *pen, const Replay *replay) {
    return (Scene){pen, replay, {0, HEAD, WIDTH, WIDTH}, 1};
}

static cairo_surface_t *draw_backdrop(const Replay *replay) {
    enum { FOR_HP = 56, FOR_AMMUNITION = 66 };
    cairo_surface_t *surface = cairo_image_surface_create(CAIRO_FORMAT_RGB24, WIDTH, HEIGHT);
    cairo_t *pen = cairo_create(surface);
    fill_box(pen, (Box){0, 0, WIDTH, HEIGHT}, INK_BACK, 1);
    for (int side = 0; side < SIDES; side++) {
        Align align = side == 0 ? ALIGN_LEFT : ALIGN_RIGHT;
        double left = corner_box(side, 0, 0).x;
        draw_robot(pen, side, (Vector){side == 0 ? left + 9 : left + CORNER - 9, 21}, side * G_PI,
                   8, ink_of(side));
        write_text(pen, (Box){left + (side ? FOR_HP - 12 : 26), 9, CORNER - FOR_HP - 14, 24},
                   (Lettering){16, INK_TEXT, true, align}, "%s", replay->bots[side].name);
        write_text(pen, (Box){left + side * FOR_AMMUNITION, 51, CORNER - FOR_AMMUNITION, 18},
                   (Lettering){12, INK_DIM, false, align}, "%s", replay->bots[side].llm);
    }
    write_text(pen, (Box){EDGE, HEIGHT - FOOT - 6, WIDTH - 2 * EDGE, FOOT},
               (Lettering){12, INK_DIM, true, ALIGN_RIGHT}, "botarena");
    Scene scene = scene_on(pen, replay);
    scene_draw_floor(&scene);
    cairo_destroy(pen);
    return surface;
}

static void draw_corner(cairo_t *pen, const Replay *replay, const Fighter *fighter, int side) {
    enum { MOST_PIPS = 5, PIP = 12 };
    Box bar = corner_box(side, 36, 12);
    write_text(pen, corner_box(side, 9, 24),
               (Lettering){16, ink_of(side), true, side == 0 ? ALIGN_RIGHT : ALIGN_LEFT}, "%.4g",
               fighter->hp);
    draw_health(pen, bar, side, fighter->hp / replay->rules.starting_hp, side == 1);
    for (int pip = 0; pip < MIN(replay->rules.ranged_uses, MOST_PIPS); pip++)
        fill_box(pen,
                 (Box){side == 0 ? bar.x + CORNER - 9 - pip * PIP : bar.x + pip * PIP, 57, 9, 6},
                 pip < fighter->uses ? ink_of(side) : INK_LINE, 1);
}

static void draw_frame(cairo_t *pen, cairo_surface_t *backdrop, const Replay *replay,
                       double position, double speed) {
    Scene scene = scene_on(pen, replay);
    cairo_set_source_surface(pen, backdrop, 0, 0);
    cairo_paint(pen);
    scene_draw_trails(&scene, position, TRAIL_TICKS);
    scene_draw_moment(&scene, position);
    for (int side = 0; side < SIDES; side++)
        draw_corner(pen, replay, &replay_before(replay, (int)position)[side], side);
    g_autofree char *hurry =
        speed > 1 ? g_strdup_printf("   ▸▸ %.0f× no hits", speed) : g_strdup("");
    write_text(pen, (Box){EDGE, HEIGHT - FOOT - 6, 300, FOOT}, (Lettering){12, INK_DIM},
               "tick %.0f%s", fmax(ceil(position) - 1, 0), hurry);
}

/* In the half of the arena that the fighters are not in. */
static void draw_result(cairo_t *pen, const Replay *replay, int position) {
    const Fighter *fighters = replay_before(replay, position);
    double top =
        HEAD +
        (fighters[0].position.y + fighters[1].position.y > replay->rules.arena_size ? 330 : 56);
    int ink = ink_of((int)replay->result.winner);
    g_autofree char *verdict = story_verdict(replay);
    g_autofree char *detail = story_detail(replay);
    fill_box(pen, (Box){0, top - 2, WIDTH, 98}, ink, 1);
    fill_box(pen, (Box){0, top, WIDTH, 94}, INK_BACK, 1);
    write_text(pen, (Box){EDGE, top + 6, WIDTH - 2 * EDGE, 56},
               (Lettering){text_width(verdict) > 48 ? 14 : 21, ink, true, ALIGN_CENTRE}, "%s",
               verdict);
    write_text(pen, (Box){EDGE, top + 60, WIDTH - 2 * EDGE, 22},
               (Lettering){14, INK_DIM, false, ALIGN_CENTRE}, "%s", detail);
}

static double beats_a_frame(const GArray *lulls, int first, int last) {
    double beats = last - first + 1;
    for (guint i = 0; i < lulls->len; i++) {
        const Lull *lull = &g_array_index(lulls, Lull, i);
        beats -= (lull->last - lull->first + 1) * (1 - 1 / lull->speed);
    }
    return fmax(0.5, beats / MOST_FRAMES);
}

bool write_animation(const Replay *replay, int first, int last) {
    g_autoptr(GArray) lulls = pace_lulls(replay, first, last);
    cairo_surface_t *backdrop = draw_backdrop(replay),
                    *frame = cairo_image_surface_create(CAIRO_FORMAT_RGB24, WIDTH, HEIGHT);
    cairo_t *pen = cairo_create(frame);
    Gif *gif = gif_begin(WIDTH, HEIGHT);
    double beats = beats_a_frame(lulls, first, last), position = first;
    while (position < last + 1) {
        draw_frame(pen, backdrop, replay, position, pace_speed(lulls, position));
        gif_add_frame(gif, frame, position == first ? OPENING_HUNDREDTHS : FRAME_HUNDREDTHS);
        position = pace_advance(lulls, position, beats);
    }
    draw_frame(pen, backdrop, replay, last + 1, 1);
    gif_add_frame(gif, frame, OPENING_HUNDREDTHS);
    draw_result(pen, replay, last + 1);
    gif_add_frame(gif, frame, CLOSING_HUNDREDTHS);
    cairo_destroy(pen);
    cairo_surface_destroy(frame);
    cairo_surface_destroy(backdrop);
    return gif_end(gif);
}
