/* Chooses opponents, in two steps, when there are too many bots for a round robin. Both steps take
 * the contest's existing pairings into account, so repeating a tournament on an unchanged contest
 * adds no pairings. */
#pragma once

#include "contest/contest.h"

/* Step one: chooses about half of each bot's opponents regardless of rating, so that a chain of
 * pairings connects any two bots. */
void rivals_pair_widely(Contest *contest, guint opponents);

/* Step two, after the first pairings have been played: chooses the remaining opponents from the
 * bots nearest in rating. Entrants slower than `tier` are left for a later call. Does nothing
 * unless more than half of the entrants are in `tier` or a faster tier. */
void rivals_pair_closely(Contest *contest, guint opponents, int tier);
