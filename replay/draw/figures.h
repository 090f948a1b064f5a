/* Paints viewer/figures.json, as viewer/figures.js does for the page. */
#pragma once

#include "draw/stage.h"

/* One robot by itself, at a point in pixels. */
void draw_robot(cairo_t *pen, int side, Vector at, double angle, double radius, int body_ink);
/* Those of the film's cues that go under the robots, or else over them. */
void draw_cues(const Stage *stage, bool under);
