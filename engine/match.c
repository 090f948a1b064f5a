#include "engine/match.h"

const char *const WINNER_NAMES[WINNER_COUNT] = {"a", "b", "draw"};
const char *const REASON_NAMES[REASON_COUNT] = {"knockout", "tick_limit", "forfeit"};

Match match_begin(const Rules *rules, const World *start) {
    return (Match){.rules = rules,
                   .world = *start,
                   .result.hp = {start->fighters[0].hp, start->fighters[1].hp}};
}

static void end(Match *match, Reason reason, bool a_loses, bool b_loses) {
    match->over = true;
    match->result.reason = reason;
    match->result.winner = a_loses == b_loses ? WINNER_DRAW : b_loses ? WINNER_A : WINNER_B;
}

void match_forfeit_unloaded(Match *match, const bool unloaded[SIDES]) {
    for (int side = 0; side < SIDES; side++)
        match->result.faults[side] += unloaded[side];
    if (unloaded[0] || unloaded[1])
        end(match, REASON_FORFEIT, unloaded[0], unloaded[1]);
}

State match_state(const Match *match, int side) {
    return state_of(match->rules, &match->world, side, match->result.ticks);
}

/* If the decision is a fault, counts it and makes the bot idle. Returns true if the bot
 * forfeits. */
static bool judge_conduct(Match *match, int side, Decision *decision) {
    if (decision->conduct == CONDUCT_GOOD) {
        match->faults_in_a_row[side] = 0;
        return false;
    }
    decision->action = (Action){.type = ACTION_IDLE};
    match->result.faults[side]++;
    return ++match->faults_in_a_row[side] >= match->rules->forfeit_faults ||
           decision->conduct == CONDUCT_FATAL;
}

static void end_if_decided(Match *match) {
    double a = match->world.fighters[0].hp, b = match->world.fighters[1].hp;
    if (a == 0 || b == 0)
        end(match, REASON_KNOCKOUT, a == 0, b == 0);
    else if (match->result.ticks >= match->rules->max_ticks)
        end(match, REASON_TICK_LIMIT, a < b - TOLERANCE, b < a - TOLERANCE);
}

Tick match_step(Match *match, const Decision decisions[SIDES]) {
    Tick tick = {.decisions = {decisions[0], decisions[1]}, .after = match->world};
    match->result.ticks++;
    bool a_forfeits = judge_conduct(match, 0, &tick.decisions[0]);
    bool b_forfeits = judge_conduct(match, 1, &tick.decisions[1]);
    if (a_forfeits || b_forfeits) {
        end(match, REASON_FORFEIT, a_forfeits, b_forfeits);
        return tick;
    }
    tick_resolve(&tick, match->rules, &match->world);
    match->world = tick.after;
    for (int side = 0; side < SIDES; side++)
        match->result.hp[side] = tick.after.fighters[side].hp;
    end_if_decided(match);
    return tick;
}

bool match_play(Match *match, const Players *players) {
    while (!match->over) {
        State states[SIDES] = {match_state(match, 0), match_state(match, 1)};
        Decision decisions[SIDES] = {0};
        if (!players->decide(players->context, states, decisions))
            return false;
        Tick tick = match_step(match, decisions);
        players->observe(players->context, &tick);
    }
    return true;
}

bool result_equal(const Result *a, const Result *b) {
    return a->winner == b->winner && a->reason == b->reason && a->ticks == b->ticks &&
           a->hp[0] == b->hp[0] && a->hp[1] == b->hp[1] && a->faults[0] == b->faults[0] &&
           a->faults[1] == b->faults[1];
}

static double counted_hp(const Result *result, int side) {
    bool forfeited = result->reason == REASON_FORFEIT && (int)result->winner != side;
    return forfeited ? 0 : result->hp[side];
}

double result_margin(const Result *result, int side) {
    return counted_hp(result, side) - counted_hp(result, 1 - side);
}
