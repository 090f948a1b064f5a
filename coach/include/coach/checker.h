/* The short matches that `check` plays against scripted opponents, so that a bot meets no state
 * that a match could not give. The host runs the bot in two workers with one random seed, which
 * must answer alike:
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
    Replay *notes; /* holds only those */
    int64_t calls, own_us, loading_us, slowest_us;
    bool unloaded;
    bool ended;        /* it cannot be played at all */
    bool cut_short;    /* it was too slow to play one match to its end */
    int unsteady_tick; /* on which the workers first answered differently, or -1 */
    /* The bout in hand. */
    int number; /* from 0; also the seed of the workers' `random` */
    Match match;
    uint64_t random;
    int64_t budget_us;
} Checker;

/* It must stay in its place until it is cleared. */
Checker checker_begin(const Rules *rules, bool portable);
void checker_clear(Checker *checker);
bool checker_next(Checker *checker);
void checker_loaded(Checker *checker, const bool unloaded[SIDES], int64_t own_us);
bool checker_next_state(const Checker *checker, int64_t own_us, State *state);
void checker_step(Checker *checker, const Decision twins[SIDES]);
void checker_take_note(void *checker, const Note *note);
void checker_end(Checker *checker, int64_t own_us, int64_t slowest_call_us);
