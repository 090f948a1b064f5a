/* All that the game knows at one moment. */
#pragma once

#include "engine/action.h"
#include "engine/field.h"

/* Arrays of SIDES are indexed by side: 0 is A, 1 is B, and `1 - side` is the opponent. */
enum { SIDES = 2 };

typedef struct {
    Vector position, facing;
    double hp;
    int cooldown, uses;
} Fighter;

typedef struct {
    Vector centre;
    int ticks_left; /* on which it counts here, with the coming one */
} Hill;

typedef struct {
    Fighter fighters[SIDES];
    Hill hill;
    Vector next_hill;
    ActionType last_actions[SIDES]; /* in no layout, since a replay has the actions themselves */
} World;

/* As a replay spells them. The world's has all of it but the fighters. */
extern const Layout FIGHTER_LAYOUT, WORLD_LAYOUT;

/* The first number in which two worlds differ. The side is -1 if it is no fighter's. */
typedef struct {
    const char *key; /* NULL if they are equal */
    int side;
    double first, second;
} Difference;

Difference world_compare(const World *first, const World *second, int revision);
