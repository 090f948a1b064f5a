/* What the standings of bots and of models are both made from. */
#pragma once

#include "contest/contest.h"
#include "model/standing.h"

typedef struct {
    gint64 wins, draws, losses, margin;
    guint full_pairings;
} Count;

/* For the pairing's lower entrant. */
Count count_of(const Contest *contest, const Pairing *pairing);

/* The same matches, as the other side saw them. */
Count count_reversed(Count count);

void count_add(Count *total, Count part);
gint64 count_matches(Count count);
Record count_record(Count count);

double tenths(double number);

/* `error` is half the interval's width. */
void standing_set_rating(Standing *standing, double rating, double error);

/* Sorts them, with those that give no claim last, and sets `rank` and `tied`. */
void standings_rank(GArray *standings);
