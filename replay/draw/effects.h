/* Attacks, and what comes of them, as in viewer/effects.js. */
#pragma once

#include "draw/stage.h"

/* Shots go under the robots, and swings over them. */
void effects_draw_attacks(const Stage *stage, ActionType type);

/* Sparks, numbers and words, and a knockout's blast. */
void effects_draw_outcomes(const Stage *stage);
