/* A circle that moves about the arena. While one bot alone is on it, the other loses HP. */
#pragma once

#include "engine/tick.h"

/* Places the first two hills, for fighters that are at their start. */
void hill_begin(const Rules *rules, World *world);
/* Scores the hill from the fighters' new places, and then counts down to its move. */
void hill_resolve(const Rules *rules, Tick *tick);
bool hill_holds(const Rules *rules, Vector centre, Vector place);
