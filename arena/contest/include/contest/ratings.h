/* Bradley-Terry ratings on the Elo scale. docs/ladder.md explains the method. */
#pragma once

#include <glib.h>

#define RATING_CENTRE 1500

/* The standard deviation of the normal prior on each rating. */
#define RATING_PRIOR 600

/* All the matches between two players. */
typedef struct {
    guint a, b;
    double observations;
    double score; /* a's, from 0 to `observations` */
} HeadToHead;

/* `error` is half the width of the 95% interval, relative to the mean of the field. */
typedef struct {
    double rating, error;
} Rating;

/* Gives `players` ratings, from an array of HeadToHead. */
Rating *ratings_fit(guint players, const GArray *pairs);
