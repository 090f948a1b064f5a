/* Decides whether one version of a bot is better than another. */
#pragma once

#include "authoring/practice.h"
#include "authoring/sequential.h"

enum { COMPARE_MOST_SEEDS = 30 };

typedef enum { VERDICT_BETTER, VERDICT_WORSE, VERDICT_UNCLEAR } Verdict;

typedef struct {
    Verdict verdict;
    /* True if both versions beat the opponents so easily that the verdict comes from their matches
     * against each other. `score` and `hp_margin` then show how much better than a draw the new
     * version did in those matches. */
    bool is_direct;
    Gain score, hp_margin; /* how much better the new version does than the old */
    PracticeReport *old, *new, *head_to_head;
    /* For an unclear verdict, the number of extra matches that would probably settle it, and the
     * total number of seeds that this takes. Both are 0 if it would take impractically many. */
    int more_matches, seeds_to_decide;
} Comparison;

/* Both bots play the plan's opponents and each other, seed by seed, until the verdict is sure or
 * the plan's seeds run out. `plan.bot` is ignored. */
Comparison *compare_bots(Lanes *lanes, const Bot *old, const Bot *new, PracticePlan plan,
                         GError **error);
void comparison_free(Comparison *comparison);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Comparison, comparison_free)
