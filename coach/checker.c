#include "coach/checker.h"

#include "engine/start.h"
#include "sparring.h"

/* Each check match ends at a limit on ticks or on time, so a slow bot plays fewer ticks. The time
 * budgets count only the bot's own time, so a busy machine does not shorten the check. */
enum {
    CHECK_MATCH_TICKS = 120,
    LONG_CHECK_MATCH_TICKS = 1000,
    CHECK_MATCH_BUDGET_US = 120000,
    TOTAL_BUDGET_US = 600000
};
enum { PORTABLE_MEMORY_MIB = 64 };

Checker checker_begin(const Rules *rules, bool portable) {
    Checker checker = {.rules = *rules,
                       .notes = replay_new(),
                       .cut_short = true,
                       .unsteady_tick = -1,
                       .number = -1};
    if (portable)
        checker.rules.memory_mib = MIN(rules->memory_mib, PORTABLE_MEMORY_MIB);
    return checker;
}

void checker_clear(Checker *checker) {
    replay_free(checker->notes);
}

bool checker_next(Checker *checker) {
    World start = start_from_seed(&checker->rules, ++checker->number);
    checker->match = match_begin(&checker->rules, &start);
    checker->random = 0;
    return checker->number < STYLE_COUNT && !checker->ended && checker->own_us < TOTAL_BUDGET_US;
}

void checker_loaded(Checker *checker, const bool unloaded[SIDES], int64_t own_us) {
    checker->ended = checker->unloaded = unloaded[0] || unloaded[1];
    checker->loading_us += own_us;
    checker->budget_us = own_us + CHECK_MATCH_BUDGET_US;
}

/* The last few check matches get more ticks, so that the bot also sees the end of a match. */
static bool is_played_out(const Checker *checker) {
    return checker->match.over ||
           checker->match.result.ticks >=
               (checker->number >= STYLE_ERRATIC ? LONG_CHECK_MATCH_TICKS : CHECK_MATCH_TICKS);
}

bool checker_next_state(const Checker *checker, int64_t own_us, State *state) {
    *state = match_state(&checker->match, checker->number % SIDES);
    return !checker->ended && !is_played_out(checker) && own_us < checker->budget_us;
}

void checker_step(Checker *checker, const Decision twins[SIDES]) {
    int side = checker->number % SIDES;
    State other = match_state(&checker->match, 1 - side);
    bool both_good = twins[0].conduct == CONDUCT_GOOD && twins[1].conduct == CONDUCT_GOOD;
    if (both_good && !action_equal(&twins[0].action, &twins[1].action) &&
        checker->unsteady_tick < 0 && checker->match.result.faults[side] == 0)
        checker->unsteady_tick = other.tick;
    checker->calls++;
    checker->ended = twins[0].conduct == CONDUCT_FATAL || twins[1].conduct == CONDUCT_FATAL;
    Decision decisions[SIDES];
    decisions[side] = twins[0];
    decisions[1 - side] = (Decision){
        .action = sparring_action(checker->number, &checker->rules, &other, &checker->random)};
    match_step(&checker->match, decisions);
}

void checker_take_note(void *checker, const Note *note) {
    if (note->side == 0 && note->cause != CAUSE_PRINT)
        replay_add_note(((Checker *)checker)->notes, note);
}

void checker_end(Checker *checker, int64_t own_us, int64_t slowest_call_us) {
    checker->cut_short &= !is_played_out(checker);
    checker->own_us += own_us;
    checker->slowest_us = MAX(checker->slowest_us, slowest_call_us);
}
