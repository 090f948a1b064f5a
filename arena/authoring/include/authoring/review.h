/* Builds a practice report from matches that a contest has already played. */
#pragma once

#include "authoring/practice.h"

typedef struct {
    int index; /* the index that this match would have in practice_match() */
    Result result;
    gint64 number; /* the id by which ReviewPlan.read finds the replay */
} PastMatch;

typedef struct {
    PracticePlan practice; /* only the names of its bots are used */
    const GArray *matches; /* an array of PastMatch */
    /* Returns the match's replay, or NULL if the replay is gone. */
    Replay *(*read)(const void *context, const PastMatch *match);
    const void *context;
} ReviewPlan;

typedef struct {
    PracticeReport *report;
    char *markdown;

} Review;

/* Counts every result, but reads only a limited number of replays: first the bot's worst match, and
 * then matches spread evenly over the opponents. */
Review review_matches(const ReviewPlan *plan);
void review_clear(Review *review);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Review, review_clear)
