/* Draws the figures of web/viewer/figures.json, as web/viewer/figures.js does in the browser. */
#pragma once

#include "draw/stage.h"

/* Draws a single robot. `at` is in pixels. */
void draw_robot(cairo_t *pen, int side, Vector at, double angle, double radius, int body_ink);
/* Draws the cues that go under the robots if `under` is set, and otherwise the cues that go over
 * them. */
void draw_cues(const Stage *stage, bool under);
