/* A contest's results, ranked. */
#pragma once

#include "contest/contest.h"
#include "contest/ratings.h"
#include "model/standing.h"

/* One rating for each entrant, in the contest's order. */
Rating *standings_ratings(const Contest *contest);

/* Returns an array of Standing, best first. */
GArray *standings_of_bots(const Contest *contest);

/* Returns the pairing's record from the point of view of `entrant`, one of its two entrants. */
Record standings_record(const Contest *contest, const Pairing *pairing, guint entrant);

/* Returns the head-to-head records among the first CROSS_TABLE_MOST bots in `standings`. */
CrossTable standings_cross_table(const Contest *contest, const GArray *standings);

typedef struct {
    const Identity *who; /* borrowed from the contest */
    Record record;
} Rival;

/* Returns an array of Rival: the entrant's record against each opponent that it has played. */
GArray *standings_rivals(const Contest *contest, guint entrant);
