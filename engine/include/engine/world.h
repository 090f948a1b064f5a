/* The complete state of the arena at one moment. */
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
    int ticks_left; /* until the hill moves, including the coming tick */
} Hill;

typedef struct {
    Fighter fighters[SIDES];
    Hill hill;
    Vector next_hill;
    ActionType last_actions[SIDES]; /* not in WORLD_LAYOUT, since a replay stores the actions */
} World;

/* The members of Fighter and World, with their keys in a replay file. WORLD_LAYOUT does not include
 * the fighters. */
extern const Layout FIGHTER_LAYOUT, WORLD_LAYOUT;

/* The first field in which two worlds differ. `side` is -1 if the field is not a fighter's. */
typedef struct {
    const char *key; /* NULL if the worlds are equal */
    int side;
    double first, second;
} Difference;

Difference world_compare(const World *first, const World *second, int revision);
