/* The arena in a picture, in the viewer's style. */
#pragma once

#include "draw/paint.h"

typedef struct {
    cairo_t *pen;
    const Replay *replay;
    Box box;     /* a square */
    double zoom; /* of robots and text, against a GIF's */
} Scene;

void scene_draw_floor(const Scene *scene);

/* The fighters, their cones, and their attacks. Position p is the start of tick p. */
void scene_draw_moment(const Scene *scene, double position);

/* Both bots' paths over the ticks before a position, fading with age. */
void scene_draw_trails(const Scene *scene, double position, int ticks);

/* One robot by itself, at a point in pixels. */
void draw_robot(cairo_t *pen, int side, Vector at, double angle, double radius, int body_ink);
