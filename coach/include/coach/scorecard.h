/* How a bot did in a practice. Its matches are in order of opponent, then seed, then side. */
#pragma once

#include "replay/tally.h"

enum { PRACTICE_SEEDS = 3 };

/* From the practising bot's side. */
typedef struct {
    double score; /* 1, 0.5 or 0 */
    double margin;
    bool played; /* only a host's limits leave a match out */
} Score;

/* A fault or a warning, and how often it came. */
typedef struct {
    char *line; /* that tells it */
    Cause cause;
    char *where, *text;
    int count;
} Problem;

typedef struct {
    char *name, **opponents; /* a list */
    Rules rules;
    int seeds, count;
    Result *results;
    Score *scores;
    int studied; /* of those that were played, how many the tallies and problems are from */
    Tally tally;
    Tally *tallies;                                 /* the same, for each opponent */
    int misses[ATTACK_KINDS][STRIKE_OUTCOME_COUNT]; /* those that cost it something */
    int double_knockouts;
    int unfired_shots, stalemates; /* in matches that it did not win */
    Problem *problems;             /* a list in order of their lines, so the faults come first */
    int distinct[NOTE_KIND_COUNT]; /* how many of those each kind has */
    Replay *worst_replay;          /* the worst match, unless it won them all */
    int worst_index;
} Scorecard;

/* It takes over the list of opponents. */
Scorecard *scorecard_new(const char *name, char **opponents, const Rules *rules, int seeds);
void scorecard_free(Scorecard *card);
/* A match is added by its result, and then perhaps by its replay, which the card may take. */
void scorecard_score(Scorecard *card, int index, const Result *result);
void scorecard_study(Scorecard *card, int index, Replay **replay);
/* The mean over those that were played, of some matches in a row. */
Score scorecard_mean(const Scorecard *card, int first, int count);
