#include "engine/action.h"

#include <math.h>

const char *const ACTION_NAMES[ACTION_TYPE_COUNT] = {
    "idle", "move", "rotate", "move_and_rotate", "attack_melee", "attack_ranged", "defend"};

bool action_moves(ActionType type) {
    return type == ACTION_MOVE || type == ACTION_MOVE_AND_ROTATE;
}

bool action_turns(ActionType type) {
    return type == ACTION_ROTATE || type == ACTION_MOVE_AND_ROTATE;
}

bool action_has_vector(ActionType type) {
    return action_moves(type) || action_turns(type);
}

static bool is_valid_vector(Vector vector, bool used) {
    return used ? isfinite(vector.x) && isfinite(vector.y) : vector.x == 0 && vector.y == 0;
}

bool action_is_valid(const Action *action) {
    return (unsigned)action->type < ACTION_TYPE_COUNT &&
           (!action->has_facing || action->type == ACTION_MOVE_AND_ROTATE) &&
           is_valid_vector(action->vector, action_has_vector(action->type)) &&
           is_valid_vector(action->facing, action->has_facing);
}

bool action_equal(const Action *a, const Action *b) {
    return a->type == b->type && a->has_facing == b->has_facing && a->vector.x == b->vector.x &&
           a->vector.y == b->vector.y && a->facing.x == b->facing.x && a->facing.y == b->facing.y;
}
