#include "draw/scene.h"

#include "draw/figures.h"

#include <math.h>

enum { GRID_LINES = 10 };

/* Draws the floor, aligned to whole pixels, and with dots where the web viewer has grid lines. Both
 * keep a GIF small, because fewer pixels change when the camera moves. */
static void draw_floor(const Stage *stage) {
    double size = stage->replay->rules.arena_size, dot = round(3 * stage->zoom);
    Vector from = stage_place(stage, (Vector){0, size}), to = stage_place(stage, (Vector){size, 0});
    /* A bot's centre stops at the arena's edge, so the wall is drawn one radius further out. */
    double body = round(stage_radius(stage));
    Box floor = {.x = round(from.x) - body,
                 .y = round(from.y) - body,
                 .width = round(to.x) - round(from.x) + 2 * body,
                 .height = round(to.y) - round(from.y) + 2 * body};
    fill_box(stage->pen, stage->box, INK_BACK, 1);
    fill_box(stage->pen,
             (Box){.x = floor.x - 3,
                   .y = floor.y - 3,
                   .width = floor.width + 6,
                   .height = floor.height + 6},
             INK_STEEL, 1);
    fill_box(stage->pen, floor, INK_FLOOR, 1);
    for (int column = 1; column < GRID_LINES; column++)
        for (int row = 1; row < GRID_LINES; row++) {
            Vector at =
                stage_place(stage, (Vector){size * column / GRID_LINES, size * row / GRID_LINES});
            fill_box(stage->pen,
                     (Box){.x = round(at.x) - 1, .y = round(at.y) - 1, .width = dot, .height = dot},
                     INK_STEEL, 1);
        }
}

static void draw_trail(const Stage *stage, int side, int ticks) {
    double position = stage->position;
    cairo_new_path(stage->pen);
    for (int age = 0; age <= ticks; age++) {
        Vector at =
            stage_pose(stage, CLAMP(ceil(position) - age, position - ticks, position), side).at;
        cairo_line_to(stage->pen, at.x, at.y);
    }
    outline(stage->pen, ink_of(side), 0.25, 3 * stage->zoom);
}

/* Draws a bot's attack cone: out to shooting range if a shot is ready, and otherwise out to melee
 * range. */
static void draw_reach(const Stage *stage, int side) {
    const Rules *rules = &stage->replay->rules;
    Pose pose = stage_pose(stage, stage->position, side);
    bool ready = pose.fighter->uses > 0 && pose.fighter->cooldown == 0;
    double cone = rules->cone_degrees * G_PI / 180;
    cairo_new_path(stage->pen);
    cairo_arc(stage->pen, pose.at.x, pose.at.y,
              stage_pixels(stage, ready ? rules->ranged_range : rules->melee_range),
              pose.angle - cone, pose.angle + cone);
    cairo_line_to(stage->pen, pose.at.x, pose.at.y);
    set_ink(stage->pen, ink_of(side), 0.125);
    cairo_set_antialias(stage->pen,
                        stage->zoom > 1 ? CAIRO_ANTIALIAS_DEFAULT : CAIRO_ANTIALIAS_NONE);
    cairo_fill(stage->pen);
    cairo_set_antialias(stage->pen, CAIRO_ANTIALIAS_DEFAULT);
}

static void draw_fighter(const Stage *stage, int side) {
    Pose pose = stage_pose(stage, stage->position, side);
    draw_robot(stage->pen, side, pose.at, pose.angle, stage_radius(stage),
               pose.fighter->hp > 0 ? ink_of(side) : INK_STEEL);
}

/* Draws "K.O." in the half of the stage that the fighters are not in. */
static void draw_stamp(const Stage *stage) {
    const Box *box = &stage->box;
    double y =
        (stage_pose(stage, stage->position, 0).at.y + stage_pose(stage, stage->position, 1).at.y) /
        2;
    double size = 64 * stage->zoom,
           top = y > box->y + box->height * 0.45 ? 0 : box->height - 1.4 * size;
    write_text(
        stage->pen,
        (Box){.x = box->x, .y = box->y + top, .width = box->width, .height = 1.4 * size},
        (Lettering){
            .size = size, .ink = INK_WHITE, .bold = true, .align = ALIGN_CENTRE, .edged = true},
        "K.O.");
}

void scene_draw(const Stage *stage, int trail_ticks) {
    const Box *box = &stage->box;
    bool over = stage->position > stage->film->length;
    cairo_save(stage->pen);
    cairo_new_path(stage->pen);
    cairo_rectangle(stage->pen, box->x, box->y, box->width, box->height);
    cairo_clip(stage->pen);
    draw_floor(stage);
    for (int side = 0; side < SIDES; side++) {
        draw_trail(stage, side, trail_ticks);
        if (!over)
            draw_reach(stage, side);
    }
    draw_cues(stage, true);
    for (int side = 0; side < SIDES; side++)
        draw_fighter(stage, side);
    draw_cues(stage, false);
    if (over)
        draw_stamp(stage);
    cairo_restore(stage->pen);
    cairo_new_path(stage->pen);
}
