/* A whole match, over players of which the engine knows nothing. */
#pragma once

#include "engine/state.h"
#include "engine/tick.h"

#include <stdint.h>

/* A winning side's value is its index. */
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
    Result result; /* the counts so far; winner and reason only once it is over */
    bool over;
} Match;

typedef struct {
    /* Both bots at once, so that neither waits for the other. False abandons the match. */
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

/* Plays to the end. False if the players abandoned it, which leaves no result. */
bool match_play(Match *match, const Players *players);

bool result_equal(const Result *a, const Result *b);

/* A side's HP less its opponent's. A side that forfeited counts as 0 HP, so giving up never pays.
 */
double result_margin(const Result *result, int side);

/* The seed of a bot's `random`, in a match that must be repeatable from its seed alone. */
static inline uint64_t match_random_seed(int64_t seed, int side) {
    return (uint64_t)seed * SIDES + (uint64_t)side;
}
