#include "draw/stage.h"

#include <math.h>

enum { GIF_WIDTH = 480, LEAST_RADIUS = 15 };

Stage stage_at(cairo_t *pen, const Film *film, Box box, double position) {
    return (Stage){.pen = pen,
                   .film = film,
                   .replay = film->replay,
                   .box = box,
                   .zoom = box.width / GIF_WIDTH,
                   .position = position,
                   .framing = film_framing(film, position)};
}

/* Converts a length in arena units to pixels. The result is capped, since the rules may make a
 * range or a radius far larger than the arena. */
double stage_pixels(const Stage *stage, double length) {
    return fmin(stage->box.width, stage->box.height) * CLAMP(length / stage->framing.span, -8, 8);
}

Vector stage_place(const Stage *stage, Vector point) {
    Vector offset = vector_subtract(point, stage->framing.centre);
    return (Vector){stage->box.x + stage->box.width / 2 + stage_pixels(stage, offset.x),
                    stage->box.y + stage->box.height / 2 - stage_pixels(stage, offset.y)};
}

Pose stage_pose(const Stage *stage, double position, int side) {
    int length = stage->film->length, index = (int)CLAMP(position, 0, length);
    const Fighter *from = &replay_before(stage->replay, index)[side],
                  *to = &replay_before(stage->replay, MIN(index + 1, length))[side];
    double share = CLAMP(position - index, 0, 1);
    Vector place = vector_add(from->position,
                              vector_scale(vector_subtract(to->position, from->position), share));
    double turn =
        atan2(vector_cross(from->facing, to->facing), vector_dot(from->facing, to->facing));
    return (Pose){.at = stage_place(stage, place),
                  .angle = -(atan2(from->facing.y, from->facing.x) + turn * share),
                  .fighter = from};
}

double stage_radius(const Stage *stage) {
    return fmax(stage_pixels(stage, stage->replay->rules.bot_radius), LEAST_RADIUS * stage->zoom);
}
