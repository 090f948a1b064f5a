/* What a bot may do on one tick. */
#pragma once

#include "engine/vector.h"

typedef enum {
    ACTION_IDLE,
    ACTION_MOVE,
    ACTION_ROTATE,
    ACTION_MOVE_AND_ROTATE,
    ACTION_ATTACK_MELEE,
    ACTION_ATTACK_RANGED,
    ACTION_DEFEND,
    ACTION_TYPE_COUNT
} ActionType;

/* Describes an action type. Its effect on a tick is in tick.c. */
typedef struct {
    const char *name; /* the "type" that a bot returns */
    const char *told; /* the verb for it in a match's text summary */
    /* An action that moves or turns takes dx and dy. One that does both may also take a facing. */
    bool moves, turns;
    const char *attack, *blow; /* an attack's name in a replay, and in a summary; else NULL */
} ActionKind;

extern const ActionKind ACTION_TABLE[ACTION_TYPE_COUNT];

/* Returns ACTION_TYPE_COUNT if no action type has this name. */
ActionType action_find(const char *name);

typedef struct {
    ActionType type;
    bool has_facing; /* the bot gave facing_dx and facing_dy */
    Vector vector;   /* dx, dy */
    Vector facing;
} Action;

bool action_moves(ActionType type);
bool action_turns(ActionType type);
bool action_has_vector(ActionType type);
bool action_takes_facing(ActionType type);

/* True if the type is known, the numbers are finite, and every unused member is zero. */
bool action_is_valid(const Action *action);

bool action_equal(const Action *a, const Action *b);
