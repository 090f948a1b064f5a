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
    const Scale *scale; /* set if the opponents are exactly a scale's */
    /* Against its own code, a bot's two matches on a seed would be one and the same. If this is
     * set, the second one is played on another seed. */
    bool avoids_repeats;
} PracticePlan;

Scorecard *practice_card(const PracticePlan *plan);
/* Fails if a bot does not load. */
Scorecard *practice_play(Lanes *lanes, const PracticePlan *plan, GError **error);

/* Plays only the plan's seeds from index `first`, `count` of them, and adds them to the card. */
bool practice_play_seeds(Lanes *lanes, const PracticePlan *plan, Scorecard *card, int first,
                         int count, GError **error);

/* Turns a failure of input into one of usage. A bad opponent must not give the exit status of a bad
 * bot, or a script would score the bot for it. */
void blame_the_call(GError **error);

MatchPlan practice_match(const PracticePlan *plan, int index);

/* Returns every bundled example, as an array of Bot. */
GPtrArray *practice_partners(void);
