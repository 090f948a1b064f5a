/* Collects the results of a bot's practice matches. A match's index is (opponent * seeds + seed) *
 * SIDES + side, where `side` is the side that the bot plays. */
#pragma once

#include "coach/scale.h"
#include "replay/tally.h"

enum { PRACTICE_SEEDS = 3 };

/* The outcome of one match, from the practising bot's point of view. */
typedef struct {
    double score; /* 1, 0.5 or 0 */
    double margin;
    bool played; /* false if the match was skipped, as when time ran out */
} Score;

/* A fault or a warning, and how many times it occurred. */
typedef struct {
    char *line; /* the line that describes it in a report */
    Cause cause;
    char *where, *text;
    int count;
} Problem;

typedef struct {
    char *name, **opponents; /* `opponents` is a list */
    const Scale *scale;      /* borrowed; NULL unless the opponents are exactly a scale's steps */
    Rules rules;
    int seeds, count;
    Result *results;
    Score *scores;
    int studied; /* the number of played matches that the tallies and problems come from */
    Tally tally;
    Tally *tallies;                                 /* one Tally for each opponent */
    int misses[ATTACK_KINDS][STRIKE_OUTCOME_COUNT]; /* only the misses worth reporting */
    int double_knockouts;
    int unfired_shots, stalemates, without_attack; /* counted in matches that the bot did not win */
    Problem *problems;             /* a list sorted by `line`, so the faults come first */
    int distinct[NOTE_KIND_COUNT]; /* the number of distinct problems of each kind */
    Replay *worst_replay;          /* the worst match, or NULL if the bot won every match */
    int worst_index;
} Scorecard;

/* The scorecard takes ownership of the list of opponents. */
Scorecard *scorecard_new(const char *name, char **opponents, const Rules *rules, int seeds);
void scorecard_free(Scorecard *card);
/* To add a match, call scorecard_score, and then scorecard_study if there is a replay. If this is
 * the worst match so far, the card takes ownership of the replay and sets `*replay` to NULL. */
void scorecard_score(Scorecard *card, int index, const Result *result);
void scorecard_study(Scorecard *card, int index, Replay **replay);
/* Returns the mean score of `count` matches from index `first`, skipping those not played. */
Score scorecard_mean(const Scorecard *card, int first, int count);
/* True if the bot forfeited every match that it played. */
bool scorecard_forfeited_all(const Scorecard *card);
/* Returns the record of `count` matches from index `first`. */
Record scorecard_record(const Scorecard *card, int first, int count);
/* Returns a new array with the record against each opponent. */
Record *scorecard_records(const Scorecard *card);
