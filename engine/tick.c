#include "engine/tick.h"

#include <math.h>

const char *const STRIKE_NAMES[STRIKE_OUTCOME_COUNT] = {
    "none", "hit", "blocked", "no_ammunition", "cooldown", "range", "aim"};

bool strike_landed(StrikeOutcome outcome) {
    return outcome == STRIKE_HIT || outcome == STRIKE_BLOCKED;
}

bool tick_has_blow(const Tick *tick) {
    return strike_landed(tick->strikes[0].outcome) || strike_landed(tick->strikes[1].outcome);
}

void fighter_numbers(const Fighter *fighter, double numbers[FIGHTER_NUMBERS]) {
    const double listed[] = {fighter->position.x, fighter->position.y, fighter->facing.x,
                             fighter->facing.y,   fighter->hp,         fighter->cooldown,
                             fighter->uses};
    for (int i = 0; i < FIGHTER_NUMBERS; i++)
        numbers[i] = listed[i];
}

bool fighter_equal(const Fighter *a, const Fighter *b) {
    return a->position.x == b->position.x && a->position.y == b->position.y &&
           a->facing.x == b->facing.x && a->facing.y == b->facing.y && a->hp == b->hp &&
           a->cooldown == b->cooldown && a->uses == b->uses;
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
    /* An about-face has no short way, and goes counter-clockwise. */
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

/* The nearest coordinate for the pair's midpoint at which both centres are in the arena. */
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
        return false; /* only a radius near TOLERANCE lets bots coincide twice running */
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

static Strike strike(const Rules *rules, const Tick *tick, int side) {
    const Fighter *attacker = &tick->after[side], *victim = &tick->after[1 - side];
    ActionType type = tick->decisions[side].action.type;
    bool shot = type == ACTION_ATTACK_RANGED;
    Vector toward = vector_subtract(victim->position, attacker->position);

    if (!shot && type != ACTION_ATTACK_MELEE)
        return (Strike){STRIKE_NONE, 0};
    if (shot && attacker->uses <= 0)
        return (Strike){STRIKE_NO_AMMUNITION, 0};
    if (shot && attacker->cooldown > 0)
        return (Strike){STRIKE_COOLDOWN, 0};
    if (vector_length(toward) > (shot ? rules->ranged_range : rules->melee_range) + TOLERANCE)
        return (Strike){STRIKE_RANGE, 0};
    if (!within_cone(rules, attacker->facing, toward))
        return (Strike){STRIKE_AIM, 0};

    double damage = shot ? rules->ranged_damage : rules->melee_damage;
    /* The attacker is straight behind a victim that faces the way the attack travels. */
    if (tick->decisions[1 - side].action.type == ACTION_DEFEND &&
        within_cone(rules, victim->facing, toward))
        return (Strike){STRIKE_BLOCKED, damage * rules->defend_multiplier};
    return (Strike){STRIKE_HIT, damage};
}

static void take_damage(Fighter *victim, double damage) {
    /* Ten blows of 0.1 must knock out 1 HP, though in binary they leave a crumb. */
    victim->hp = victim->hp - damage < TOLERANCE ? 0 : victim->hp - damage;
}

static void cool_down(const Rules *rules, Fighter *fighter, bool shot_landed) {
    if (shot_landed) {
        fighter->cooldown = rules->ranged_cooldown;
        fighter->uses--;
    } else if (fighter->cooldown > 0) {
        fighter->cooldown--;
    }
}

void tick_resolve(Tick *tick, const Rules *rules, const Fighter before[SIDES]) {
    for (int side = 0; side < SIDES; side++) {
        tick->after[side] = before[side];
        move_and_turn(rules, &tick->after[side], &tick->decisions[side].action);
    }
    tick->collision = separate(rules, tick->after, before);
    for (int side = 0; side < SIDES; side++)
        tick->strikes[side] = strike(rules, tick, side);
    for (int side = 0; side < SIDES; side++) {
        bool shot = tick->decisions[side].action.type == ACTION_ATTACK_RANGED;
        take_damage(&tick->after[1 - side], tick->strikes[side].damage);
        cool_down(rules, &tick->after[side], shot && strike_landed(tick->strikes[side].outcome));
    }
}
