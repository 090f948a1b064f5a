#include "engine/action.h"

#include <math.h>
#include <string.h>

const ActionKind ACTION_TABLE[ACTION_TYPE_COUNT] = {
    [ACTION_IDLE] = {"idle", "idles"},
    [ACTION_MOVE] = {"move", "moves", .moves = true},
    [ACTION_ROTATE] = {"rotate", "turns", .turns = true},
    [ACTION_MOVE_AND_ROTATE] = {"move_and_rotate", "moves and turns", .moves = true, .turns = true},
    [ACTION_ATTACK_MELEE] = {"attack_melee", "swings", .attack = "melee", .blow = "swing"},
    [ACTION_ATTACK_RANGED] = {"attack_ranged", "shoots", .attack = "ranged", .blow = "shot"},
    [ACTION_DEFEND] = {"defend", "defends"},
};

ActionType action_find(const char *name) {
    ActionType type = 0;
    while (type < ACTION_TYPE_COUNT && strcmp(name, ACTION_TABLE[type].name) != 0)
        type++;
    return type;
}

bool action_moves(ActionType type) {
    return ACTION_TABLE[type].moves;
}

bool action_turns(ActionType type) {
    return ACTION_TABLE[type].turns;
}

bool action_takes_facing(ActionType type) {
    return action_moves(type) && action_turns(type);
}

bool action_has_vector(ActionType type) {
    return action_moves(type) || action_turns(type);
}

static bool is_valid_vector(Vector vector, bool used) {
    return used ? isfinite(vector.x) && isfinite(vector.y) : vector.x == 0 && vector.y == 0;
}

bool action_is_valid(const Action *action) {
    return (unsigned)action->type < ACTION_TYPE_COUNT &&
           (!action->has_facing || action_takes_facing(action->type)) &&
           is_valid_vector(action->vector, action_has_vector(action->type)) &&
           is_valid_vector(action->facing, action->has_facing);
}

bool action_equal(const Action *a, const Action *b) {
    return a->type == b->type && a->has_facing == b->has_facing && a->vector.x == b->vector.x &&
           a->vector.y == b->vector.y && a->facing.x == b->facing.x && a->facing.y == b->facing.y;
}
