/* Rates bots on a scale, and makes new scales. No match is recorded. */
#pragma once

#include "bots/scales.h"
#include "play/lanes.h"

/* The default budget for a bot's total thinking time, in seconds for each seed. It allows about 20
 * ms a tick. */
enum { RATE_SECONDS_A_SEED = 60 };

typedef enum { RATED, RATED_OVER_BUDGET, UNRATED_BROKEN, UNRATED_MISSING } RateStatus;
extern const char *const RATE_STATUS_NAMES[];

typedef struct {
    char *name;
    Bot *bot; /* NULL if it could not be read */
    RateStatus status;
    char *reason;        /* NULL if the status is RATED */
    const char *copy_of; /* the built-in bot or opponent that has the same code; may be NULL */
    Record *records;     /* the bot's record against each step of the scale */
    double score;        /* the mean of match_reward() */
    _Atomic gint64 budget_us;
} RatedBot;

typedef struct {
    const ScaleFolder *scale;
    gint64 first_seed;
    int seeds;
    double budget_seconds;
} RatePlan;

/* Returns an empty array that frees the RatedBots that are added to it. */
GPtrArray *rated_bots_new(void);

/* Takes ownership of the bot. */
RatedBot *rated_bot_new(Bot *bot);

/* Returns a RatedBot with a score of 0, for a bot that could not be read. */
RatedBot *unrated_bot_new(const char *name, RateStatus status, const char *reason);

/* Plays each RatedBot in `bots` against the scale, and fills in its results. Fails only if this
 * machine fails or an opponent does not load. */
bool rate_bots(Lanes *lanes, const RatePlan *plan, GPtrArray *bots, GError **error);

typedef struct {
    const char *path; /* a folder that does not exist, or is empty */
    GPtrArray *bots;  /* an array of Bot */
    Rules rules;
    gint64 first_seed;
    int seeds;
} NewScale;

/* Plays a round robin, and writes the bots with their ratings as a scale. */
ScaleFolder *scale_make(Lanes *lanes, const NewScale *plan, GError **error);
