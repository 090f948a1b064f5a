/* A scale is a fixed set of opponents with fixed ratings. Every bot meets the same opponents, so
 * ratings on one scale are comparable whenever they were measured. docs/rating.md gives the
 * method. */
#pragma once

#include "coach/record.h"
#include "engine/match.h"

#include <stdio.h>

/* A user can give this word in place of an opponent's name, to mean all of a scale's bots. */
#define SCALE_WORD "scale"

enum {
    RATE_SEEDS = 6,
    SCALE_OVERHANG = 400, /* a rating can lie at most this far outside the scale's range */
    NO_STEP = -1,
};

/* One opponent of a scale. */
typedef struct {
    char *name;
    char *about; /* a sentence on how it fights; may be empty */
    double rating;
} Step;

typedef struct {
    char *name;
    Step *steps; /* a list, from the weakest to the strongest */
} Scale;

void scale_add_step(Scale *scale, const char *name, const char *about, double rating);
void scale_clear(Scale *scale);

/* A rating with its 95% interval. */
typedef struct {
    double rating, low, high;
} Estimate;

/* `records` has the bot's record against each step. At least one match must have been played. */
Estimate scale_estimate(const Scale *scale, const Record *records);

/* Returns the rating of a bot that plays every step equally often, and wins this share of the
 * points. */
double scale_rating_of(const Scale *scale, double share);

/* Returns "below" or "above" for a rating past an end of the scale, and otherwise NULL. */
const char *scale_beyond(const Scale *scale, double rating);

/* Returns the weakest step that the bot has played without winning more matches than it lost.
 * Returns NO_STEP if there is none. */
int scale_next_step(const Scale *scale, const Record *records);

/* Scores a match from 0 to 1, half by its result and half by its HP margin. */
double match_reward(const Rules *rules, const Result *result, int side);

/* Returns words such as "1620 on hill-1 (95%: 1540 to 1700)". */
char *scale_words(const Scale *scale, Estimate estimate);

/* Returns scale_words(), how many steps the bot beats, and the next step to beat. */
char *scale_verdict(const Scale *scale, const Record *records);

/* Returns the rating as a JSON object. If no match was played, the rating and its interval are
 * null, but `opponents` is still listed. */
char *scale_rating_json(const Scale *scale, const Record *records);
