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

/* Fills in the tick's `events` and `after` from its `decisions`. It moves the fighters, separates
 * them if they overlap, and resolves attacks, cooldowns and the hill. */
void tick_resolve(Tick *tick, const Rules *rules, const World *before);

/* Returns the side's attack event. If the side did not attack, the outcome is STRIKE_NONE. */
TickEvent tick_strike(const Tick *tick, int side);
bool tick_has_blow(const Tick *tick);
