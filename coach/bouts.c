#include "coach/bouts.h"

#include "engine/start.h"
#include "sparring.h"

/* A slow bot gets fewer ticks. The budgets are of its own time, so a busy machine checks no less.
 */
enum {
    BOUT_TICKS = 120,
    LONG_BOUT_TICKS = 1000,
    BOUT_BUDGET_US = 120000,
    TOTAL_BUDGET_US = 600000
};
enum { PORTABLE_MEMORY_MIB = 64 };

Bouts bouts_begin(const Rules *rules, bool portable) {
    Bouts bouts = {*rules, replay_new(), .cut_short = true, .unsteady_tick = -1, .number = -1};
    if (portable)
        bouts.rules.memory_mib = MIN(rules->memory_mib, PORTABLE_MEMORY_MIB);
    return bouts;
}

void bouts_clear(Bouts *bouts) {
    replay_free(bouts->notes);
}

bool bouts_next(Bouts *bouts) {
    World start = start_from_seed(&bouts->rules, ++bouts->number);
    bouts->match = match_begin(&bouts->rules, &start);
    bouts->random = 0;
    return bouts->number < STYLE_COUNT && !bouts->ended && bouts->own_us < TOTAL_BUDGET_US;
}

void bouts_loaded(Bouts *bouts, const bool unloaded[SIDES], int64_t own_us) {
    bouts->ended = bouts->unloaded = unloaded[0] || unloaded[1];
    bouts->loading_us += own_us;
    bouts->budget_us = own_us + BOUT_BUDGET_US;
}

/* Some are long enough to reach the end of a match. */
static bool is_played_out(const Bouts *bouts) {
    return bouts->match.over || bouts->match.result.ticks >=
                                    (bouts->number >= STYLE_ERRATIC ? LONG_BOUT_TICKS : BOUT_TICKS);
}

bool bouts_next_state(const Bouts *bouts, int64_t own_us, State *state) {
    *state = match_state(&bouts->match, bouts->number % SIDES);
    return !bouts->ended && !is_played_out(bouts) && own_us < bouts->budget_us;
}

void bouts_step(Bouts *bouts, const Decision twins[SIDES]) {
    int side = bouts->number % SIDES;
    State other = match_state(&bouts->match, 1 - side);
    bool both_good = twins[0].conduct == CONDUCT_GOOD && twins[1].conduct == CONDUCT_GOOD;
    if (both_good && !action_equal(&twins[0].action, &twins[1].action) &&
        bouts->unsteady_tick < 0 && bouts->match.result.faults[side] == 0)
        bouts->unsteady_tick = other.tick;
    bouts->calls++;
    bouts->ended = twins[0].conduct == CONDUCT_FATAL || twins[1].conduct == CONDUCT_FATAL;
    Decision decisions[SIDES];
    decisions[side] = twins[0];
    decisions[1 - side] =
        (Decision){sparring_action(bouts->number, &bouts->rules, &other, &bouts->random)};
    match_step(&bouts->match, decisions);
}

void bouts_take_note(void *bouts, const Note *note) {
    if (note->side == 0 && note->cause != CAUSE_PRINT)
        replay_add_note(((Bouts *)bouts)->notes, note);
}

void bouts_end(Bouts *bouts, int64_t own_us, int64_t slowest_call_us) {
    bouts->cut_short &= !is_played_out(bouts);
    bouts->own_us += own_us;
    bouts->slowest_us = MAX(bouts->slowest_us, slowest_call_us);
}
