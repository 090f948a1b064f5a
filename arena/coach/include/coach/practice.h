/* Matches that are played to learn from, and kept nowhere. */
#pragma once

#include "play/lanes.h"
#include "replay/tally.h"

enum { PRACTICE_SEEDS = 3 };

/* For a practice on a server, which shares its cores and is watched as it goes. */
typedef struct {
    gint64 most_own_us; /* no match starts once the bots have had this much time together */
    gint64 deadline;    /* a monotonic time, at which even those under way are given up */
    int speed;          /* the least class of its matches */
    const SlowListener *listener;
    /* Called by the lane that played the match, beside the other lanes. */
    bool (*played)(void *context, PlayedMatch *match, GError **error);
    void *context;
} PracticeHost;

typedef struct {
    const Bot *bot;
    const GPtrArray *opponents; /* of Bot */
    const Rules *rules;
    gint64 first_seed;
    int seeds;
    const PracticeHost *host; /* or NULL */
} PracticePlan;

/* From the practising bot's side. Matches are in order of opponent, then seed, then side. */
typedef struct {
    double score; /* 1, 0.5 or 0 */
    double margin;
    bool played; /* only a host's limits leave a match out */
} Score;

/* A fault or a warning, and how often it came. */
typedef struct {
    Cause cause;
    char *where, *text;
    int count;
} Problem;

typedef struct {
    PracticePlan plan;
    Result *results;
    Score *scores;
    int count;
    int studied; /* of those that were played, how many the tallies and problems are from */
    Tally tally;
    Tally *tallies;                /* the same, for each opponent */
    int unfired_shots, stalemates; /* in matches that it did not win */
    GTree *problems; /* of Problem, by the line that tells it; the faults come first */
    int distinct[NOTE_KIND_COUNT]; /* how many of those each kind has */
    Replay *worst_replay;          /* the worst match, unless it won them all */
    int worst_index;
    int handed_out;
    /* The rest is atomic. */
    int own_ms, opponents_ms; /* the bots' own time, in the matches that have ended */
    int *expected_ms; /* for each slow match that is under way, the time that it is heading for */
} Practice;

/* Without a host, it fails if a bot does not load. */
Practice *practice_play(Lanes *lanes, const PracticePlan *plan, GError **error);

/* Plays the matches that it does not have yet. */
bool practice_continue(Lanes *lanes, Practice *practice, GError **error);

/* For matches that were played elsewhere: an empty practice, to which a match is added by its
 * result, and then perhaps by its replay, which it may take. */
Practice *practice_new(const PracticePlan *plan);
void practice_score(Practice *practice, int index, const Result *result);
void practice_study(Practice *practice, int index, Replay **replay);

void practice_free(Practice *practice);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Practice, practice_free)

/* The mean over those that were played, of some matches in a row. */
Score practice_mean(const Practice *practice, int first, int count);

MatchPlan practice_match(const PracticePlan *plan, int index);

/* Every bundled example. */
GPtrArray *practice_partners(void);
