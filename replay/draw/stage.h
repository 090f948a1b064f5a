/* A Stage is the part of a picture that shows the arena at one position in the film, as seen
 * through the film's camera. */
#pragma once

#include "draw/paint.h"
#include "film/film.h"

typedef struct {
    cairo_t *pen;
    const Film *film;
    const Replay *replay;
    Box box;
    double zoom; /* the scale of lines and text, where 1 is their size in a GIF */
    double position;
    Framing framing;
} Stage;

/* A fighter's place and angle in the picture's pixel coordinates. */
typedef struct {
    Vector at;
    double angle;
    const Fighter *fighter;
} Pose;

Stage stage_at(cairo_t *pen, const Film *film, Box box, double position);

double stage_pixels(const Stage *stage, double length);
Vector stage_place(const Stage *stage, Vector point);
Pose stage_pose(const Stage *stage, double position, int side);

/* Returns a robot's radius in pixels. It has a minimum, so that a robot is never just a speck. */
double stage_radius(const Stage *stage);
