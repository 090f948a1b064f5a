/* Chooses opponents, in two steps, when there are too many bots for a round robin. Both steps take
 * the contest's existing pairings into account, so a run in which nothing has changed adds no
 * pairings. */
#pragma once

#include "contest/contest.h"

/* Step one: chooses about half of each bot's opponents from across the whole field, so that all
 * bots are connected through pairings. */
void rivals_pair_widely(Contest *contest, guint opponents);

/* Step two, after the first pairings have been played: chooses the remaining opponents from the
 * bots nearest in rating. Entrants slower than `tier` are left for a later call. Does nothing
 * unless more than half of the entrants are in `tier` or a faster tier. */
void rivals_pair_closely(Contest *contest, guint opponents, int tier);
