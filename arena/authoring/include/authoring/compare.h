/* Decides whether one version of a bot is better than another. */
#pragma once

#include "authoring/practice.h"
#include "authoring/sequential.h"

enum { COMPARE_MOST_SEEDS = 30 };

typedef enum { VERDICT_BETTER, VERDICT_WORSE, VERDICT_UNCLEAR } Verdict;

typedef struct {
    Verdict verdict;
    /* Both versions beat the opponents, so their matches against each other decide. The gains are
     * then the new version's lead over half of the points, and over a margin of 0. */
    bool is_direct;
    Gain score, hp_margin; /* what the new version gains */
    PracticeReport *old, *new, *head_to_head;
    /* Set when the verdict is unclear: the extra matches and the total seeds that would probably
     * settle it. Both are 0 if no practical number would. */
    int more_matches, seeds_to_decide;
} Comparison;

/* Both bots play the plan's opponents and each other, seed by seed, until the verdict is sure or
 * the plan's seeds run out. `plan.bot` is ignored. */
Comparison *compare_bots(Lanes *lanes, const Bot *old, const Bot *new, PracticePlan plan,
                         GError **error);
void comparison_free(Comparison *comparison);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Comparison, comparison_free)
