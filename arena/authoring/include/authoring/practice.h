/* Practice matches, which give feedback to a bot's author and are not recorded. */
#pragma once

#include "coach/report.h"
#include "play/lanes.h"

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Scorecard, scorecard_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PracticeReport, practice_report_free)

typedef struct {
    const Bot *bot;
    const GPtrArray *opponents; /* an array of Bot */
    const Rules *rules;
    gint64 first_seed;
    int seeds;
    const Scale *scale; /* set if the opponents are exactly the bots of this scale */
    /* If set, a bot that plays its twin uses another seed for the match with sides swapped. On the
     * same seed, the two matches would be identical. */
    bool avoids_repeats;
} PracticePlan;

Scorecard *practice_card(const PracticePlan *plan);
/* Fails if a bot does not load. */
Scorecard *practice_play(Lanes *lanes, const PracticePlan *plan, GError **error);

/* Plays `count` of the plan's seeds, starting at index `first`, and adds the results to `card`. */
bool practice_play_seeds(Lanes *lanes, const PracticePlan *plan, Scorecard *card, int first,
                         int count, GError **error);

/* Changes an error's code from FAILURE_INPUT to FAILURE_USAGE. Call this when an opponent is
 * broken. A script would take the exit status FAILURE_INPUT to mean that its own bot is broken. */
void blame_the_call(GError **error);

MatchPlan practice_match(const PracticePlan *plan, int index);

/* Returns every bundled example, as an array of Bot. */
GPtrArray *practice_partners(void);
