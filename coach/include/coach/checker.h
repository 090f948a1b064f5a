/* The short matches that `check` plays against scripted opponents, so that the bot sees only states
 * that a real match could produce. The host runs the bot in two workers with the same random seed,
 * and expects both workers to return the same actions:
 *
 *     while (checker_next(...)) {
 *         start both workers, and checker_loaded(...);
 *         while (checker_next_state(...)) { ask both, and checker_step(...); }
 *         checker_end(...);
 *     }
 *
 * Each `own_us` is the time that the first worker has used so far. */
#pragma once

#include "replay/replay.h"

typedef struct {
    Rules rules;
    Replay *notes; /* a replay that only stores the bot's faults and warnings */
    int64_t calls, own_us, loading_us, slowest_us;
    bool unloaded;
    bool ended;        /* the bot failed to load or had a fatal fault */
    bool cut_short;    /* the bot was too slow to finish any check match */
    int unsteady_tick; /* the first tick on which the workers disagreed, or -1 */
    /* The current match. */
    int number; /* the match's index, from 0, which also seeds the workers' `random` */
    Match match;
    uint64_t random;
    int64_t budget_us;
} Checker;

/* The Checker must not be moved in memory until checker_clear is called. */
Checker checker_begin(const Rules *rules, bool portable);
void checker_clear(Checker *checker);
bool checker_next(Checker *checker);
void checker_loaded(Checker *checker, const bool unloaded[SIDES], int64_t own_us);
bool checker_next_state(const Checker *checker, int64_t own_us, State *state);
void checker_step(Checker *checker, const Decision twins[SIDES]);
void checker_take_note(void *checker, const Note *note);
void checker_end(Checker *checker, int64_t own_us, int64_t slowest_call_us);
