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

/* All that is known of a type, apart from what it does in a tick. */
typedef struct {
    const char *name;  /* as bots spell it */
    const char *told;  /* as a story tells it */
    bool moves, turns; /* either takes dx and dy, and one that does both may take a facing too */
    const char *attack, *blow; /* for an attack: its name in a replay, and in a story */
} ActionKind;

extern const ActionKind ACTION_TABLE[ACTION_TYPE_COUNT];

/* ACTION_TYPE_COUNT if no type has this name. */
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

/* True if the type is known, the numbers are finite, and all that the type does not use is zero. */
bool action_is_valid(const Action *action);

bool action_equal(const Action *a, const Action *b);
