/* Directions are measured from the line between the bot and its opponent, so what the network
 * learns in one corner of the arena applies in all of them. */
#include "senses.h"

#include <complex.h>
#include <math.h>

typedef double complex Point;

static Point point(Vector vector) {
    return vector.x + vector.y * I;
}

static Point shorten(Point step, double most) {
    return cabs(step) > most ? step * most / cabs(step) : step;
}

static Point line_to_opponent(const State *state) {
    Point gap = point(state->opponent_position) - point(state->own_position);
    return cabs(gap) > 0 ? gap / cabs(gap) : 1;
}

static float *add_point(float *input, Point value) {
    *input++ = (float)creal(value);
    *input++ = (float)cimag(value);
    return input;
}

static float *add_hill(float *input, const Rules *rules, const State *state, Vector centre) {
    Point way = (point(centre) - point(state->own_position)) / line_to_opponent(state);
    double own = cabs(way), other = vector_distance(centre, state->opponent_position);
    input = add_point(input, shorten(way / rules->hill_radius, 2));
    input = add_point(input, (own + other * I) / 30);
    return add_point(input, (own <= rules->hill_radius) + (other <= rules->hill_radius) * I);
}

static float *add_action(float *input, ActionType type) {
    input = add_point(input, (type == ACTION_ATTACK_MELEE) + (type == ACTION_ATTACK_RANGED) * I);
    return add_point(input, (type == ACTION_DEFEND) + action_moves(type) * I);
}

void sense(const Rules *rules, const State *state, Recollection before, float inputs[INPUTS]) {
    Point own = point(state->own_position), other = point(state->opponent_position);
    Point line = line_to_opponent(state), centre = rules->arena_size / 2 * (1 + I);
    Point aim = point(state->own_facing) / line, threat = -point(state->opponent_facing) / line;
    double distance = cabs(other - own), cone = rules->angles.cone_cos;
    const Point pairs[] = {
        distance / 30 + fmin(distance / rules->melee_range, 3) * I,
        (distance <= rules->melee_range) + (distance <= rules->ranged_range) * I,
        aim,
        threat,
        (creal(aim) >= cone) + (creal(threat) >= cone) * I,
        (state->cooldown == 0) + (state->opponent_cooldown == 0) * I,
        (state->cooldown + state->opponent_cooldown * I) / rules->ranged_cooldown,
        (state->own_hp + state->opponent_hp * I) / rules->starting_hp,
        state->hill.ticks_left / 15.0 + fmin(state->hill.ticks_left, 12) / 6 * I,
        (other - point(before.opponent_position)) / line / rules->move_speed,
        (centre - own) / line / 30,
        (state->uses > 0) + fmin(fmax(10 * cimag(aim), -2), 2) * I,
    };
    float *input = inputs;
    for (size_t i = 0; i < sizeof pairs / sizeof *pairs; i++)
        input = add_point(input, pairs[i]);
    input = add_hill(input, rules, state, state->hill.centre);
    input = add_hill(input, rules, state, state->next_hill);
    add_action(add_action(input, before.own_action), state->opponent_last_action);
}

/* Returns the movement for a step number. 0 to 11 are full steps and 12 to 17 are half steps, in
 * evenly spaced directions. 18 stands still, 19 heads for the hill, and 20 for the next hill. */
static Point step_of(const Rules *rules, const State *state, int step) {
    Point stride = line_to_opponent(state) * rules->move_speed, own = point(state->own_position);
    if (step < 12)
        return stride * cexp(I * M_PI * step / 6);
    if (step < 18)
        return stride / 2 * cexp(I * M_PI * step / 3);
    if (step == 18)
        return 0;
    return shorten(point(step == 19 ? state->hill.centre : state->next_hill) - own,
                   rules->move_speed);
}

Action act(const Rules *rules, const State *state, Choice choice) {
    if (choice.move < FIRST_STEP)
        return (Action){.type = (ActionType)(ACTION_ATTACK_MELEE + choice.move)};
    Point line = line_to_opponent(state), step = step_of(rules, state, choice.move - FIRST_STEP);
    Point look = point(state->opponent_position) - point(state->own_position) - step +
                 line * I * rules->move_speed * (choice.lead - 2) / 2;
    return (Action){.type = ACTION_MOVE_AND_ROTATE,
                    .has_facing = true,
                    .vector = {creal(step), cimag(step)},
                    .facing = {creal(look), cimag(look)}};
}
