/* What a bot is shown on a tick: its `state`. */
#pragma once

#include "engine/rules.h"
#include "engine/world.h"

/* In the order of STATE_LAYOUT. */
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

/* The fields that the rules' revision lacks are zero, since a bot can read its worker's memory. */
State state_of(const Rules *rules, const World *world, int side, int tick);
