/* A contest's results, ranked. */
#pragma once

#include "contest/contest.h"
#include "contest/ratings.h"
#include "model/standing.h"

/* One rating for each entrant, in the contest's order. */
Rating *standings_ratings(const Contest *contest);

/* Of Standing, best first. */
GArray *standings_of_bots(const Contest *contest);

/* For one of the pairing's two entrants. */
Record standings_record(const Contest *contest, const Pairing *pairing, guint entrant);

/* For the first CROSS_TABLE_MOST of the bots' standings. */
CrossTable standings_cross_table(const Contest *contest, const GArray *standings);

typedef struct {
    const Identity *who; /* the contest's own */
    Record record;
} Rival;

/* Of Rival: an entrant's record against each one that it has met. */
GArray *standings_rivals(const Contest *contest, guint entrant);
