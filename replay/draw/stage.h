/* A part of a picture that shows the arena at one position, through the film's camera. */
#pragma once

#include "draw/paint.h"
#include "film/film.h"

typedef struct {
    cairo_t *pen;
    const Film *film;
    const Replay *replay;
    Box box;
    double zoom; /* of lines and text, against a GIF's */
    double position;
    Framing framing;
} Stage;

/* A fighter in pixels. */
typedef struct {
    Vector at;
    double angle;
    const Fighter *fighter;
} Pose;

Stage stage_at(cairo_t *pen, const Film *film, Box box, double position);

double stage_pixels(const Stage *stage, double length);
Vector stage_place(const Stage *stage, Vector point);
Pose stage_pose(const Stage *stage, double position, int side);

/* Of a robot as it is drawn, which is never a speck. */
double stage_radius(const Stage *stage);
