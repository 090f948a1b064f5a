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
} PracticePlan;

Scorecard *practice_card(const PracticePlan *plan);
/* Fails if a bot does not load. */
Scorecard *practice_play(Lanes *lanes, const PracticePlan *plan, GError **error);

MatchPlan practice_match(const PracticePlan *plan, int index);

/* Returns every bundled example, as an array of Bot. */
GPtrArray *practice_partners(void);
