/* Tallying and ranking, shared by the standings of bots and the standings of models. */
#pragma once

#include "contest/contest.h"
#include "model/standing.h"

typedef struct {
    gint64 wins, draws, losses, margin;
    guint full_pairings;
} Count;

/* Returns the pairing's totals from the point of view of its `low` entrant. */
Count count_of(const Contest *contest, const Pairing *pairing);

/* Returns the same totals from the opponent's point of view. */
Count count_reversed(Count count);

void count_add(Count *total, Count part);
gint64 count_matches(Count count);
Record count_record(Count count);

double tenths(double number);

/* Sets the standing's rating, and sets its interval to `rating` ± `error`. */
void standing_set_rating(Standing *standing, double rating, double error);

/* Sorts the standings and sets `rank` and `tied`. Language models with only one distinct bot sort
 * last. */
void standings_rank(GArray *standings);
