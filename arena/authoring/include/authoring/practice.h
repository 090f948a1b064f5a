/* Matches that are played to learn from, and kept nowhere. */
#pragma once

#include "coach/report.h"
#include "play/lanes.h"

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Scorecard, scorecard_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PracticeReport, practice_report_free)

typedef struct {
    const Bot *bot;
    const GPtrArray *opponents; /* of Bot */
    const Rules *rules;
    gint64 first_seed;
    int seeds;
} PracticePlan;

Scorecard *practice_card(const PracticePlan *plan);
/* Fails if a bot does not load. */
Scorecard *practice_play(Lanes *lanes, const PracticePlan *plan, GError **error);

MatchPlan practice_match(const PracticePlan *plan, int index);

/* Every bundled example. */
GPtrArray *practice_partners(void);
