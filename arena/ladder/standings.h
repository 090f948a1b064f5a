/* A contest's results, ranked. */
#pragma once

#include "ladder/contest.h"
#include "ladder/ratings.h"

enum { CROSS_TABLE_MOST = 40 };

/* One rating for each entrant, in the contest's order. */
Rating *standings_ratings(const Contest *contest);

/* Rows, best first: rank, tied, the entrant's own keys, rating, low, high, wins, draws, losses,
 * hp_margin, and whether it is provisional. */
json_t *standings_of_bots(const Contest *contest);

/* The same for each declared model, from the matches between different models; `bots` counts them.
 */
json_t *standings_of_models(const Contest *contest);

/* For the first CROSS_TABLE_MOST rows: an array for each, of its record against each, or null. */
json_t *standings_cross_table(const Contest *contest, const json_t *standings);

/* An entrant's record against each one that it has met: the rival's keys, and the record's. */
json_t *standings_rivals(const Contest *contest, guint entrant);
