/* The engine implements the rules of the game: two bots move, turn and attack, one tick at a time.
 * It is deterministic and does no I/O. This header plays a whole match, and gets the bots'
 * decisions through callbacks, so the engine knows nothing of how bots are run. */
#pragma once

#include "engine/state.h"
#include "engine/tick.h"

#include <stdint.h>

/* WINNER_A and WINNER_B equal the indexes of their sides. */
typedef enum { WINNER_A, WINNER_B, WINNER_DRAW, WINNER_COUNT } Winner;
typedef enum { REASON_KNOCKOUT, REASON_TICK_LIMIT, REASON_FORFEIT, REASON_COUNT } Reason;

extern const char *const WINNER_NAMES[WINNER_COUNT];
extern const char *const REASON_NAMES[REASON_COUNT];

typedef struct {
    Winner winner;
    Reason reason;
    int ticks;
    double hp[SIDES];
    int faults[SIDES];
} Result;

typedef struct {
    const Rules *rules;
    World world;
    int faults_in_a_row[SIDES];
    Result result; /* kept up to date, but winner and reason are set only at the end */
    bool over;
} Match;

typedef struct {
    /* Asks both bots in one call, so that neither waits for the other. Returning false abandons the
     * match. */
    bool (*decide)(void *context, const State states[SIDES], Decision decisions[SIDES]);
    void (*observe)(void *context, const Tick *tick);
    void *context;
} Players;

/* The rules must outlive the match. */
Match match_begin(const Rules *rules, const World *start);

/* Ends the match at 0 ticks if either bot failed to load. */
void match_forfeit_unloaded(Match *match, const bool unloaded[SIDES]);

State match_state(const Match *match, int side);

/* Plays one tick of a match that is not over. */
Tick match_step(Match *match, const Decision decisions[SIDES]);

/* Plays the match to its end. Returns false if `decide` abandoned it, and there is then no
 * result. */
bool match_play(Match *match, const Players *players);

bool result_equal(const Result *a, const Result *b);

/* Returns a side's HP minus its opponent's. A side that forfeited counts as having 0 HP, so giving
 * up never pays. */
double result_margin(const Result *result, int side);

/* Derives the seed of a bot's `random` module from the match's seed. Use this when the match must
 * be repeatable from the match's seed alone. */
static inline uint64_t match_random_seed(int64_t seed, int side) {
    return (uint64_t)seed * SIDES + (uint64_t)side;
}
