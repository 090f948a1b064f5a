/* Draws the arena in a picture, in the style of the web viewer. */
#pragma once

#include "draw/stage.h"

/* Draws the floor, the bots' trails over the last `trail_ticks` ticks, the bots and their
 * actions. */
void scene_draw(const Stage *stage, int trail_ticks);
