/* Matches that are played to learn from, and kept nowhere. */
#pragma once

#include "coach/report.h"
#include "play/lanes.h"

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Scorecard, scorecard_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PracticeReport, practice_report_free)

/* For a practice on a server, which shares its cores and is watched as it goes. */
typedef struct {
    gint64 most_own_us; /* no match starts once the bots have had this much time together */
    gint64 deadline;    /* a monotonic time, at which even those under way are given up */
    int speed;          /* the least tier of its matches */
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

typedef struct {
    PracticePlan plan;
    Scorecard *card;
    int handed_out;
    /* The rest is atomic. */
    int own_ms, opponents_ms; /* the bots' own time, in the matches that have ended */
    int *expected_ms; /* for each slow match that is under way, the time that it is heading for */
} Practice;

Scorecard *practice_card(const PracticePlan *plan);
/* Without a host, it fails if a bot does not load. */
Scorecard *practice_play(Lanes *lanes, const PracticePlan *plan, GError **error);
/* Plays the matches that its card does not have yet. */
bool practice_continue(Lanes *lanes, Practice *practice, GError **error);

MatchPlan practice_match(const PracticePlan *plan, int index);

/* Every bundled example. */
GPtrArray *practice_partners(void);
