/* Bradley-Terry ratings on the Elo scale. docs/ladder.md explains the method. */
#pragma once

#include <glib.h>

#define RATING_CENTRE 1500

/* The standard deviation of the normal prior on each rating. */
#define RATING_PRIOR 600

/* Half the width of a 95% interval, in standard deviations. */
#define Z_95 1.959964

/* All the matches between two players. */
typedef struct {
    guint a, b;
    double observations;
    double score; /* the score of player `a`, from 0 to `observations` */
} HeadToHead;

/* `rating` ± `error` is the 95% interval, in rating points, with the mean rating of all players
 * held fixed. */
typedef struct {
    double rating, error;
} Rating;

/* Returns an array with one Rating for each player. `pairs` is an array of HeadToHead. */
Rating *ratings_fit(guint players, const GArray *pairs);

/* Returns the rating of an imaginary player who lost `observations` times to every real player.
 * `field` holds the real players' ratings. */
Rating ratings_of_loser(const double *field, guint players, double observations);

/* Returns the 97.5% quantile of Student's t distribution. `freedom`, the number of degrees of
 * freedom, must be at least 1. */
double student_95(int freedom);
