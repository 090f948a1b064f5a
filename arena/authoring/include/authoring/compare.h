/* Decides whether one version of a bot is better than another. */
#pragma once

#include "authoring/practice.h"

typedef enum { VERDICT_BETTER, VERDICT_WORSE, VERDICT_UNCLEAR } Verdict;

/* What the new version gains against the opponents, with a 95% interval. */
typedef struct {
    double difference, low, high;
} Gain;

typedef struct {
    Verdict verdict;
    Gain score, hp_margin;
    PracticeReport *old, *new, *head_to_head;
    /* Set when the verdict is unclear: the extra matches and the total seeds that would probably
     * settle it. Both are 0 if no practical number would. */
    int more_matches, seeds_to_decide;
} Comparison;

/* Both bots play the plan's opponents on the plan's seeds, and then play each other. `plan.bot` is
 * ignored. */
Comparison *compare_bots(Lanes *lanes, const Bot *old, const Bot *new, PracticePlan plan,
                         GError **error);
void comparison_free(Comparison *comparison);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Comparison, comparison_free)
