/* What a bot is shown on a tick: its `state`. */
#pragma once

#include "engine/rules.h"
#include "engine/world.h"

/* The members must be in the same order as the fields of STATE_LAYOUT. */
typedef struct {
    Vector own_position, opponent_position, own_facing, opponent_facing;
    double own_hp, opponent_hp;
    int cooldown, uses, tick;
    Hill hill;
    Vector next_hill;
    int opponent_cooldown;
    ActionType opponent_last_action;
} State;

extern const Layout STATE_LAYOUT;

/* Fields that the rules' revision lacks are zeroed, because a bot can read the memory of the worker
 * process that runs it. */
State state_of(const Rules *rules, const World *world, int side, int tick);
