/* One tick of the game: a world and two decisions give events and the next world. */
#pragma once

#include "engine/action.h"
#include "engine/event.h"
#include "engine/rules.h"

typedef enum {
    CONDUCT_GOOD,
    CONDUCT_FAULT, /* the bot idles */
    CONDUCT_FATAL, /* the bot cannot go on, and forfeits at once */
} Conduct;

typedef struct {
    Action action;
    Conduct conduct;
} Decision;

typedef struct {
    Decision decisions[SIDES];
    TickEvents events;
    World after;
} Tick;

/* Moves, separates, strikes and cools down, filling in the rest of a tick from its decisions. */
void tick_resolve(Tick *tick, const Rules *rules, const World *before);

/* That side's attack. If it made none, the outcome is STRIKE_NONE. */
TickEvent tick_strike(const Tick *tick, int side);
bool tick_has_blow(const Tick *tick);
