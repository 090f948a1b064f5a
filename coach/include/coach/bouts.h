/* The short matches that `check` plays against scripted opponents, so that a bot meets no state
 * that a match could not give. The host runs the bot in two workers with one random seed, which
 * must answer alike:
 *
 *     while (bouts_next(...)) {
 *         start both workers, and bouts_loaded(...);
 *         while (bouts_next_state(...)) { ask both, and bouts_step(...); }
 *         bouts_end(...);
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
} Bouts;

/* It must stay in its place until it is cleared. */
Bouts bouts_begin(const Rules *rules, bool portable);
void bouts_clear(Bouts *bouts);
bool bouts_next(Bouts *bouts);
void bouts_loaded(Bouts *bouts, const bool unloaded[SIDES], int64_t own_us);
bool bouts_next_state(const Bouts *bouts, int64_t own_us, State *state);
void bouts_step(Bouts *bouts, const Decision twins[SIDES]);
void bouts_take_note(void *bouts, const Note *note);
void bouts_end(Bouts *bouts, int64_t own_us, int64_t slowest_call_us);
