#include "engine/tick.h"
#include "engine/hill.h"

#include <math.h>

TickEvent tick_strike(const Tick *tick, int side) {
    const TickEvent *strike = events_find(&tick->events, EVENT_STRIKE, side);
    return strike ? *strike : (TickEvent){.type = EVENT_STRIKE, .side = side};
}

bool tick_has_blow(const Tick *tick) {
    return strike_landed(tick_strike(tick, 0).outcome) ||
           strike_landed(tick_strike(tick, 1).outcome);
}

static Vector clamp_to_arena(const Rules *rules, Vector point) {
    return (Vector){fmin(fmax(point.x, 0), rules->arena_size),
                    fmin(fmax(point.y, 0), rules->arena_size)};
}

static Vector move(const Rules *rules, Vector position, Vector step) {
    if (vector_is_zero(step))
        return position;
    if (vector_length(step) > rules->move_speed + TOLERANCE)
        step = vector_scale(vector_direction(step), rules->move_speed);
    return clamp_to_arena(rules, vector_add(position, step));
}

static Vector turn(const Angles *angles, Vector facing, Vector wanted) {
    if (vector_is_zero(wanted))
        return facing;
    wanted = vector_direction(wanted);
    if (vector_dot(facing, wanted) >= angles->turn_cos - TOLERANCE)
        return wanted;
    /* A turn of exactly 180 degrees has no shorter direction, so it goes counter-clockwise. */
    double sine = vector_cross(facing, wanted) < -TOLERANCE ? -angles->turn_sin : angles->turn_sin;
    return vector_direction((Vector){facing.x * angles->turn_cos - facing.y * sine,
                                     facing.x * sine + facing.y * angles->turn_cos});
}

static void move_and_turn(const Rules *rules, Fighter *fighter, const Action *action) {
    if (action_moves(action->type))
        fighter->position = move(rules, fighter->position, action->vector);
    if (action_turns(action->type))
        fighter->facing = turn(&rules->angles, fighter->facing,
                               action->has_facing ? action->facing : action->vector);
}

/* Clamps one coordinate of the fighters' midpoint so that both their centres are in the arena. */
static double fit_midpoint(const Rules *rules, double midpoint, double offset) {
    return fmin(fmax(midpoint, fabs(offset)), rules->arena_size - fabs(offset));
}

static bool separate(const Rules *rules, Fighter fighters[SIDES], const Fighter before[SIDES]) {
    Vector line = vector_subtract(fighters[1].position, fighters[0].position);
    if (vector_length(line) >= 2 * rules->bot_radius - TOLERANCE)
        return false;
    if (vector_is_zero(line))
        line = vector_subtract(before[1].position, before[0].position);
    if (vector_is_zero(line))
        return false; /* bots coincide on two ticks in a row only if the radius is near TOLERANCE */
    Vector offset = vector_scale(vector_direction(line), rules->bot_radius);
    Vector middle = vector_scale(vector_add(fighters[0].position, fighters[1].position), 0.5);
    middle =
        (Vector){fit_midpoint(rules, middle.x, offset.x), fit_midpoint(rules, middle.y, offset.y)};
    fighters[0].position = clamp_to_arena(rules, vector_subtract(middle, offset));
    fighters[1].position = clamp_to_arena(rules, vector_add(middle, offset));
    return true;
}

static bool within_cone(const Rules *rules, Vector facing, Vector toward) {
    return vector_is_zero(toward) ||
           vector_dot(facing, vector_direction(toward)) >= rules->angles.cone_cos - TOLERANCE;
}

static StrikeOutcome outcome_of(const Rules *rules, const Tick *tick, int side, bool shot) {
    const Fighter *attacker = &tick->after.fighters[side],
                  *victim = &tick->after.fighters[1 - side];
    Vector toward = vector_subtract(victim->position, attacker->position);
    if (shot && attacker->uses <= 0)
        return STRIKE_NO_AMMUNITION;
    if (shot && attacker->cooldown > 0)
        return STRIKE_COOLDOWN;
    if (vector_length(toward) > (shot ? rules->ranged_range : rules->melee_range) + TOLERANCE)
        return STRIKE_RANGE;
    if (!within_cone(rules, attacker->facing, toward))
        return STRIKE_AIM;
    if (tick->decisions[1 - side].action.type != ACTION_DEFEND)
        return STRIKE_HIT;
    if (shot && rules->parry && within_cone(rules, victim->facing, vector_scale(toward, -1)))
        return STRIKE_PARRIED;
    /* A defending victim blocks only if its back is to the attacker, which means that it faces the
     * way the attack travels. */
    return within_cone(rules, victim->facing, toward) ? STRIKE_BLOCKED : STRIKE_HIT;
}

static void strike(const Rules *rules, Tick *tick, int side) {
    ActionType type = tick->decisions[side].action.type;
    bool shot = type == ACTION_ATTACK_RANGED;
    if (!shot && type != ACTION_ATTACK_MELEE)
        return;
    StrikeOutcome outcome = outcome_of(rules, tick, side, shot);
    double share = outcome == STRIKE_BLOCKED ? rules->defend_multiplier : outcome == STRIKE_HIT;
    double damage = (shot ? rules->ranged_damage : rules->melee_damage) * share;
    events_add(
        &tick->events,
        (TickEvent){.type = EVENT_STRIKE, .side = side, .damage = damage, .outcome = outcome});
}

static void deal_damage(Tick *tick) {
    for (const TickEvent *event = tick->events.each; event < tick->events.each + tick->events.count;
         event++) {
        if (event->side == NO_SIDE)
            continue;
        double *hp = &tick->after.fighters[1 - event->side].hp;
        /* Round a tiny remainder down to 0 HP. Otherwise floating-point error would let a bot with
         * 1 HP survive ten blows of 0.1. */
        *hp = *hp - event->damage < TOLERANCE ? 0 : *hp - event->damage;
    }
}

static void cool_down(const Rules *rules, Fighter *fighter, bool shot_spent) {
    if (shot_spent) {
        fighter->cooldown = rules->ranged_cooldown;
        fighter->uses--;
    } else if (fighter->cooldown > 0) {
        fighter->cooldown--;
    }
}

void tick_resolve(Tick *tick, const Rules *rules, const World *before) {
    Fighter *fighters = tick->after.fighters;
    tick->after = *before;
    tick->events.count = 0;
    for (int side = 0; side < SIDES; side++)
        move_and_turn(rules, &fighters[side], &tick->decisions[side].action);
    if (separate(rules, fighters, before->fighters))
        events_add(&tick->events, (TickEvent){.type = EVENT_COLLISION, .side = NO_SIDE});
    for (int side = 0; side < SIDES; side++)
        strike(rules, tick, side);
    for (int side = 0; side < SIDES; side++) {
        bool shot = tick->decisions[side].action.type == ACTION_ATTACK_RANGED;
        StrikeOutcome outcome = tick_strike(tick, side).outcome;
        cool_down(rules, &fighters[side],
                  shot && (strike_landed(outcome) || outcome == STRIKE_PARRIED));
        tick->after.last_actions[side] = tick->decisions[side].action.type;
    }
    if (rules->revision >= 2)
        hill_resolve(rules, tick);
    deal_damage(tick);
}
