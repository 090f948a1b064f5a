#include "sparring.h"

#include "engine/start.h"

static Action step_facing(Vector step, Vector facing) {
    return (Action){
        .type = ACTION_MOVE_AND_ROTATE, .has_facing = true, .vector = step, .facing = facing};
}

static Action erratic(const Rules *rules, Vector toward, uint64_t *random) {
    Action action = {.type = splitmix64(random) % ACTION_TYPE_COUNT};
    if (action_moves(action.type))
        action.vector =
            vector_scale((Vector){splitmix64_unit(random) - 0.5, splitmix64_unit(random) - 0.5},
                         4 * rules->move_speed);
    else if (action_turns(action.type))
        action.vector = vector_scale(toward, splitmix64(random) % 2 ? 1 : -1);
    return action;
}

Action sparring_action(Style style, const Rules *rules, const State *state, uint64_t *random) {
    Vector toward = vector_subtract(state->opponent_position, state->own_position),
           aside = {-toward.y, toward.x};
    double distance = vector_length(toward);
    bool aimed = vector_dot(state->own_facing, toward) >= rules->angles.cone_cos * distance;
    bool can_shoot = state->uses > 0 && state->cooldown == 0;
    switch (style) {
    case STYLE_CHARGE:
        return aimed && distance <= rules->melee_range ? (Action){.type = ACTION_ATTACK_MELEE}
                                                       : step_facing(toward, toward);
    case STYLE_SHOOT:
        if (can_shoot && aimed && distance <= rules->ranged_range)
            return (Action){.type = ACTION_ATTACK_RANGED};
        return step_facing(vector_scale(toward, can_shoot || state->uses == 0 ? 1 : -1), toward);
    case STYLE_CIRCLE:
        return step_facing(vector_add(aside, vector_scale(toward, 0.5)), toward);
    case STYLE_ERRATIC:
        return erratic(rules, toward, random);
    case STYLE_FLEE:
        return step_facing(vector_subtract(vector_scale(aside, 0.4), toward),
                           vector_scale(toward, -1));
    default:
        return (Action){.type = ACTION_IDLE};
    }
}
