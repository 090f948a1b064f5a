/* Draws a match as an animated GIF, for posting in a chat. */
#include "draw/pictures.h"

#include "draw/figures.h"
#include "draw/gif.h"
#include "draw/scene.h"
#include "replay/story.h"

#include <math.h>
#include <stdio.h>

enum { WIDTH = 480, HEIGHT = 570, HEAD = 72, FOOT = 58, EDGE = 12, CORNER = 216, TRAIL_TICKS = 4 };

/* A match that would exceed these limits is shown faster, in fewer frames. This bounds the file's
 * size and the time to draw it. */
enum { MOST_FRAMES = 220, MOST_BYTES = 1950000 };

enum {
    FRAME_HUNDREDTHS = 7,
    OPENING_HUNDREDTHS = 130,
    SENTENCE_HUNDREDTHS = 180,
    CLOSING_HUNDREDTHS = 300
};

static const Box STAGE = {.x = 0, .y = HEAD, .width = WIDTH, .height = HEIGHT - HEAD - FOOT};

static Box corner_box(int side, double top, double height) {
    return (Box){
        .x = side == 0 ? EDGE : WIDTH - EDGE - CORNER, .y = top, .width = CORNER, .height = height};
}

static cairo_surface_t *draw_backdrop(const Replay *replay, const Signature *signature) {
    enum { FOR_EMBLEM = 26, FOR_HP = 70, FOR_TICK = 150 };
    cairo_surface_t *surface = cairo_image_surface_create(CAIRO_FORMAT_RGB24, WIDTH, HEIGHT);
    cairo_t *pen = cairo_create(surface);
    fill_box(pen, (Box){.x = 0, .y = 0, .width = WIDTH, .height = HEIGHT}, INK_BACK, 1);
    for (int side = 0; side < SIDES; side++) {
        Align align = side == 0 ? ALIGN_LEFT : ALIGN_RIGHT;
        double left = corner_box(side, 0, 0).x;
        g_autofree char *name = story_name(replay, side);
        draw_robot(pen, side, (Vector){side == 0 ? left + 9 : left + CORNER - 9, 21}, side * G_PI,
                   8, ink_of(side));
        write_text(pen,
                   (Box){.x = left + (side ? 0 : FOR_EMBLEM),
                         .y = 9,
                         .width = CORNER - FOR_EMBLEM,
                         .height = 24},
                   (Lettering){.size = story_tag(replay, side) ? 14 : 16,
                               .ink = INK_TEXT,
                               .bold = true,
                               .align = align,
                               .keeps_end = true},
                   "%s", name);
        write_text(
            pen, (Box){.x = left + side * FOR_HP, .y = 51, .width = CORNER - FOR_HP, .height = 18},
            (Lettering){.size = 12, .ink = INK_DIM, .bold = false, .align = align}, "%s",
            replay->bots[side].llm);
    }
    draw_signature(pen,
                   (Box){.x = EDGE + FOR_TICK,
                         .y = HEIGHT - 25,
                         .width = WIDTH - 2 * EDGE - FOR_TICK,
                         .height = 24},
                   (Lettering){.size = 12, .ink = INK_DIM, .bold = true, .align = ALIGN_RIGHT},
                   signature);
    cairo_destroy(pen);
    return surface;
}

static void draw_corner(const Stage *stage, int side) {
    double hp = stage_pose(stage, stage->position, side).fighter->hp;
    draw_health(stage->pen, corner_box(side, 36, 12), side, hp / stage->replay->rules.starting_hp,
                side == 1);
    write_text(stage->pen, corner_box(side, 50, 20),
               (Lettering){.size = 15,
                           .ink = ink_of(side),
                           .bold = true,
                           .align = side == 0 ? ALIGN_RIGHT : ALIGN_LEFT},
               "%s", story_amount(hp).text);
}

static void draw_foot(const Stage *stage) {
    const Remark *remark = film_remark(stage->film, stage->position);
    double speed = film_speed(stage->film, stage->position);
    g_autofree char *hurry = speed > 1 ? g_strdup_printf("  ▸▸ %.0f×", speed) : g_strdup("");
    if (remark)
        write_text(
            stage->pen,
            (Box){.x = EDGE, .y = HEIGHT - FOOT + 6, .width = WIDTH - 2 * EDGE, .height = 26},
            (Lettering){.size = text_width(remark->text) > 42 ? 13 : 17,
                        .ink = ink_of(remark->side),
                        .bold = true,
                        .align = ALIGN_CENTRE},
            "%s", remark->text);
    write_text(stage->pen, (Box){.x = EDGE, .y = HEIGHT - 24, .width = 150, .height = 20},
               (Lettering){.size = 12, .ink = INK_DIM}, "tick %.0f%s",
               fmax(fmin(ceil(stage->position), stage->film->length) - 1, 0), hurry);
}

static void draw_frame(const Stage *stage, cairo_surface_t *backdrop) {
    cairo_set_source_surface(stage->pen, backdrop, 0, 0);
    cairo_paint(stage->pen);
    scene_draw(stage, TRAIL_TICKS);
    for (int side = 0; side < SIDES; side++)
        draw_corner(stage, side);
    draw_foot(stage);
}

/* Draws the title frame. Chat apps show only this frame until the GIF is played. */
static void draw_opening(const Stage *stage) {
    enum { CARD = 150, RADIUS = 38, INDENT = 140 };
    fill_box(stage->pen, (Box){.x = 0, .y = 0, .width = WIDTH, .height = HEIGHT - 26}, INK_BACK, 1);
    fill_box(stage->pen, (Box){.x = 0, .y = HEIGHT - 26, .width = 160, .height = 26}, INK_BACK, 1);
    for (int side = 0; side < SIDES; side++) {
        double top = side == 0 ? 24 : 236;
        Align align = side == 0 ? ALIGN_LEFT : ALIGN_RIGHT;
        Box words = {.x = side == 0 ? INDENT : 24,
                     .y = top + 12,
                     .width = WIDTH - INDENT - 24,
                     .height = 90};
        g_autofree char *name = story_name(stage->replay, side);
        fill_box(stage->pen, (Box){.x = 0, .y = top, .width = WIDTH, .height = CARD}, INK_FLOOR, 1);
        fill_box(stage->pen, (Box){.x = side * (WIDTH - 8), .y = top, .width = 8, .height = CARD},
                 ink_of(side), 1);
        draw_robot(stage->pen, side, (Vector){side == 0 ? 66 : WIDTH - 66, top + CARD / 2.0},
                   side * G_PI, RADIUS, ink_of(side));
        words.y += *stage->replay->bots[side].llm ? 0 : 20;
        write_text(stage->pen, words,
                   (Lettering){.size = text_width(name) > 28 ? 19 : 32,
                               .ink = ink_of(side),
                               .bold = true,
                               .align = align,
                               .keeps_end = true},
                   "%s", name);
        write_text(stage->pen,
                   (Box){.x = words.x, .y = top + 100, .width = words.width, .height = 28},
                   (Lettering){.size = 18, .ink = INK_DIM, .bold = false, .align = align}, "%s",
                   stage->replay->bots[side].llm);
    }
    write_text(stage->pen, (Box){.x = 0, .y = 175, .width = WIDTH, .height = 60},
               (Lettering){.size = 36, .ink = INK_TEXT, .bold = true, .align = ALIGN_CENTRE}, "VS");
    char **terms = story_rules(&stage->replay->rules);
    for (int i = 0; i < arrlen(terms); i++)
        write_text(
            stage->pen, (Box){.x = 24, .y = 394 + 46 * i, .width = WIDTH - 48, .height = 46},
            (Lettering){
                .size = i == 0 ? 20 : 16, .ink = INK_TEXT, .bold = i == 0, .align = ALIGN_CENTRE},
            "%s", terms[i]);
    text_list_free(terms);
}

/* Draws the result below the stage. The caller has shortened the stage, so the result covers none
 * of the arena. */
static void draw_result(const Stage *stage) {
    const Replay *replay = stage->replay;
    double top = stage->box.y + stage->box.height;
    int ink = ink_of((int)replay->result.winner);
    g_autofree char *verdict = story_verdict(replay);
    g_autofree char *cause = story_cause(replay, false);
    fill_box(stage->pen, (Box){.x = 0, .y = top, .width = WIDTH, .height = HEIGHT - 26 - top},
             INK_BACK, 1);
    fill_box(stage->pen, (Box){.x = 0, .y = top, .width = WIDTH, .height = 3}, ink, 1);
    write_text(stage->pen, (Box){.x = EDGE, .y = top + 8, .width = WIDTH - 2 * EDGE, .height = 56},
               (Lettering){.size = text_width(verdict) > 56 ? 14 : 22,
                           .ink = ink,
                           .bold = true,
                           .align = ALIGN_CENTRE},
               "%s", verdict);
    write_text(
        stage->pen, (Box){.x = EDGE, .y = top + 62, .width = WIDTH - 2 * EDGE, .height = 42},
        (Lettering){
            .size = 14, .ink = INK_TEXT, .bold = false, .align = ALIGN_CENTRE, .keeps_end = true},
        "%s", cause);
}

static double beats_a_frame(const Film *film, int first, int end, double most_frames) {
    double beats = 0;
    for (int position = first; position < end; position++)
        beats += 1 / film->speeds[position];
    return fmax(0.5, beats / most_frames);
}

static GBytes *animate(const Film *film, Run ticks, const Signature *signature,
                       double most_frames) {
    enum { FOR_RESULT = 80 };
    cairo_surface_t *backdrop = draw_backdrop(film->replay, signature),
                    *frame = cairo_image_surface_create(CAIRO_FORMAT_RGB24, WIDTH, HEIGHT);
    cairo_t *pen = cairo_create(frame);
    Gif *gif = gif_begin(WIDTH, HEIGHT);
    bool has_end = ticks.last == film->length - 1;
    int end = has_end ? film->end : ticks.last + 1;
    Stage stage = stage_at(pen, film, STAGE, ticks.first);
    if (ticks.first == 0) {
        draw_frame(&stage, backdrop);
        draw_opening(&stage);
        const Rules *rules = &film->replay->rules;
        gif_add_frame(gif, frame,
                      OPENING_HUNDREDTHS +
                          SENTENCE_HUNDREDTHS * ((rules->hill_radius > 0) + (rules->parry != 0)));
    }
    for (double beats = beats_a_frame(film, ticks.first, end, most_frames); stage.position < end;) {
        draw_frame(&stage, backdrop);
        gif_add_frame(gif, frame, FRAME_HUNDREDTHS);
        stage = stage_at(pen, film, STAGE, fmin(film_advance(film, stage.position, beats), end));
    }
    stage.box.height -= has_end ? FOR_RESULT : 0;
    draw_frame(&stage, backdrop);
    if (has_end)
        draw_result(&stage);
    gif_add_frame(gif, frame, has_end ? CLOSING_HUNDREDTHS : OPENING_HUNDREDTHS);
    cairo_destroy(pen);
    cairo_surface_destroy(frame);
    cairo_surface_destroy(backdrop);
    return gif_end(gif);
}

bool write_animation(const Film *film, Run ticks, const Signature *signature) {
    for (double frames = MOST_FRAMES;;) {
        g_autoptr(GBytes) gif = animate(film, ticks, signature, frames);
        gsize size = gif ? g_bytes_get_size(gif) : 0;
        if (size <= MOST_BYTES)
            return gif && fwrite(g_bytes_get_data(gif, NULL), 1, size, stdout) == size;
        frames *= 0.92 * MOST_BYTES / (double)size;
    }
}
