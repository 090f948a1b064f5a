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

/* Returns what one side sees of the world. Fields from later revisions than the rules' are zeroed,
 * because a bot could otherwise read them from its worker's memory. */
State state_of(const Rules *rules, const World *world, int side, int tick);
