/* The hill is a circle that moves about the arena. While only one bot is on the hill, the other bot
 * loses HP. */
#pragma once

#include "engine/tick.h"

/* Places the first hill and the next hill. The fighters must be at their starting positions. */
void hill_begin(const Rules *rules, World *world);
/* Adds a hill event if only one fighter is on the hill after moving. Then counts down the hill's
 * ticks, and moves the hill when they run out. */
void hill_resolve(const Rules *rules, Tick *tick);
bool hill_holds(const Rules *rules, Vector centre, Vector place);
