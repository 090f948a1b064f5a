/* The report of a practice, made from matches that a contest has played. */
#pragma once

#include "authoring/practice.h"

typedef struct {
    int index; /* as in a practice of the plan */
    Result result;
    gint64 number; /* for `read` */
} PastMatch;

typedef struct {
    PracticePlan practice; /* its bots need only their names */
    const GArray *matches; /* of PastMatch */
    Replay *(*read)(const void *context, const PastMatch *match); /* NULL if it is gone */
    const void *context;
} ReviewPlan;

typedef struct {
    PracticeReport *report;
    char *markdown;

} Review;

/* Every result counts. Replays are read up to a limit: the worst, and then evenly over the rivals.
 */
Review review_matches(const ReviewPlan *plan);
void review_clear(Review *review);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Review, review_clear)
