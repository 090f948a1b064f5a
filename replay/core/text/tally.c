#include "replay/tally.h"
#include "engine/hill.h"

#include <math.h>

ActionType action_in_effect(const Action *action) {
    if (!action_has_vector(action->type))
        return action->type;
    bool moves = action_moves(action->type) && !vector_is_zero(action->vector);
    bool turns = action_turns(action->type) &&
                 !vector_is_zero(action->has_facing ? action->facing : action->vector);
    return moves && turns ? ACTION_MOVE_AND_ROTATE
           : moves        ? ACTION_MOVE
           : turns        ? ACTION_ROTATE
                          : ACTION_IDLE;
}

static bool pushes_at_wall(const Rules *rules, const Action *action, const Fighter *before,
                           const Fighter *after) {
    Vector place = after->position;
    bool at_wall = fmin(place.x, place.y) <= 0 || fmax(place.x, place.y) >= rules->arena_size;
    double wanted = fmin(vector_length(action->vector), rules->move_speed);
    return action_moves(action->type) && at_wall &&
           vector_distance(before->position, place) < wanted / 2;
}

/* Returns 1 for a turn toward the opponent, -1 for a turn away from the opponent, and 0 for any
 * other turn. */
static int purpose_of_turn(const Action *action, const Fighter before[SIDES], int side) {
    Vector toward = vector_subtract(before[1 - side].position, before[side].position);
    Vector wanted = action->has_facing ? action->facing : action->vector;
    if (vector_is_zero(wanted) || vector_is_zero(toward))
        return 0;
    double along = vector_dot(vector_direction(wanted), vector_direction(toward));
    return (along > M_SQRT1_2) - (along < -M_SQRT1_2);
}

static AttackKind kind_of(const Tick *tick, int side) {
    return tick->decisions[side].action.type == ACTION_ATTACK_RANGED ? ATTACK_RANGED : ATTACK_MELEE;
}

/* Counts the HP dealt and taken on one tick. Damage beyond a bot's remaining HP is not counted. If
 * a blow and the hill together exceed that HP, the blow is counted first and the hill gets the
 * rest. */
static void count_exchange(Tally *tally, const Tick *tick, const Fighter before[SIDES], int side) {
    TickEvent own = tick_strike(tick, side), other = tick_strike(tick, 1 - side);
    double dealt = fmin(own.damage, before[1 - side].hp),
           taken = fmin(other.damage, before[side].hp);
    bool trade = strike_landed(own.outcome) && strike_landed(other.outcome);
    tally->exchanged[kind_of(tick, side)][trade ? DEALT_IN_TRADES : DEALT_UNANSWERED] += dealt;
    tally->exchanged[kind_of(tick, 1 - side)][trade ? TAKEN_IN_TRADES : TAKEN_UNANSWERED] += taken;
    if (events_find(&tick->events, EVENT_HILL, side))
        tally->hill_dealt += before[1 - side].hp - tick->after.fighters[1 - side].hp - dealt;
    if (events_find(&tick->events, EVENT_HILL, 1 - side))
        tally->hill_taken += before[side].hp - tick->after.fighters[side].hp - taken;
    tally->costly[kind_of(tick, side)][own.outcome] +=
        tick->after.fighters[side].hp < before[side].hp;
}

static void count_combat(Tally *tally, const Tick *tick, const Fighter before[SIDES], int side) {
    ActionType type = tick->decisions[side].action.type;
    AttackKind kind = kind_of(tick, side);
    StrikeOutcome suffered = tick_strike(tick, 1 - side).outcome;
    if (tick_strike(tick, side).outcome != STRIKE_NONE) {
        tally->strikes[kind][tick_strike(tick, side).outcome]++;
        tally->damage[kind] += fmin(tick_strike(tick, side).damage, before[1 - side].hp);
    }
    tally->defends += type == ACTION_DEFEND;
    tally->blocks += suffered == STRIKE_BLOCKED;
    tally->parries += suffered == STRIKE_PARRIED;
    tally->defends_facing_wrong += type == ACTION_DEFEND && suffered == STRIKE_HIT;
    count_exchange(tally, tick, before, side);
}

/* Counts each bot's ticks alone on the hill, and the hills that it reached first. If both bots
 * reach a hill on the same tick, neither is first. */
static void count_hills(Tally *tally, const Replay *replay, int side) {
    bool is_reached = false;
    for (int i = 0; i < replay_length(replay); i++) {
        const Tick *tick = replay_tick(replay, i);
        Hill hill = replay_world(replay, i)->hill;
        is_reached &= hill.ticks_left < replay->rules.hill_ticks;
        for (int who = 0; who < SIDES; who++) {
            bool is_alone = events_find(&tick->events, EVENT_HILL, who);
            tally->ticks_alone_on_hill[who != side] += is_alone;
            tally->hills_reached_first[who != side] += is_alone && !is_reached;
        }
        for (int who = 0; who < SIDES; who++)
            is_reached |=
                hill_holds(&replay->rules, hill.centre, tick->after.fighters[who].position);
    }
}

void tally_add(Tally *tally, const Replay *replay, int side) {
    tally->matches++;
    count_hills(tally, replay, side);
    int turns_running = 0, last_purpose = 0;
    for (int i = 0; i < replay_length(replay); i++) {
        const Tick *tick = replay_tick(replay, i);
        const Fighter *before = replay_before(replay, i);
        const Action *action = &tick->decisions[side].action;
        count_combat(tally, tick, before, side);
        tally->ticks++;
        bool on_hill =
            hill_holds(&replay->rules, replay_world(replay, i)->hill.centre, before[side].position);
        tally->stills += tick->decisions[side].conduct == CONDUCT_GOOD &&
                         action_in_effect(action) == ACTION_IDLE && !on_hill;
        tally->wall_pushes +=
            pushes_at_wall(&replay->rules, action, &before[side], &tick->after.fighters[side]);
        /* Turning to keep the bot's front or back toward a circling opponent is not spinning. */
        int purpose = purpose_of_turn(action, before, side);
        turns_running =
            action_in_effect(action) == ACTION_ROTATE && (purpose == 0 || purpose != last_purpose)
                ? turns_running + 1
                : 0;
        last_purpose = purpose;
        tally->spins += turns_running >= 3;
    }
}

int tally_count(const Tally *tally, StrikeOutcome outcome) {
    return tally->strikes[ATTACK_MELEE][outcome] + tally->strikes[ATTACK_RANGED][outcome];
}

int tally_hits(const Tally *tally) {
    return tally_count(tally, STRIKE_HIT) + tally_count(tally, STRIKE_BLOCKED);
}

int tally_misses(const Tally *tally) {
    int missed = 0;
    for (int outcome = STRIKE_NO_AMMUNITION; outcome <= STRIKE_AIM; outcome++)
        missed += tally_count(tally, outcome);
    return missed;
}

NoteGroup *notes_group(const Note *notes) {
    NoteGroup *groups = NULL;
    TextSet keys = {0};
    for (int i = 0; i < arrlen(notes); i++) {
        const Note *note = &notes[i];
        if (note->cause == CAUSE_PRINT)
            continue;
        OWNED char *key =
            text_format("%d %d %s\n%s", note->side, note->cause, note->where, note->text);
        int place = text_set_add(&keys, key);
        if (!groups || place >= arrlen(groups))
            arrput(groups, (NoteGroup){note});
        groups[place].count++;
    }
    text_set_clear(&keys);
    return groups;
}
