/* The arena in a picture, in the viewer's style. */
#pragma once

#include "draw/stage.h"

/* The floor, the bots' paths over that many ticks, the bots, and what they are doing. */
void scene_draw(const Stage *stage, int trail_ticks);
