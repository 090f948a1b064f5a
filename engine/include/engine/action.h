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

/* Each type as bots spell it. */
extern const char *const ACTION_NAMES[ACTION_TYPE_COUNT];

typedef struct {
    ActionType type;
    bool has_facing; /* the bot gave facing_dx and facing_dy */
    Vector vector;   /* dx, dy */
    Vector facing;
} Action;

bool action_moves(ActionType type);
bool action_turns(ActionType type);
bool action_has_vector(ActionType type);

/* True if the type is known, the numbers are finite, and all that the type does not use is zero. */
bool action_is_valid(const Action *action);

bool action_equal(const Action *a, const Action *b);
