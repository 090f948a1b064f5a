/* Who meets whom, when a field is too large for everyone to meet. Both steps count the pairings
 * that the contest already has, so a run with nothing new adds none. */
#pragma once

#include "contest/contest.h"

/* First: about half of each bot's opponents from all over the field, which links it into one whole.
 */
void rivals_pair_widely(Contest *contest, guint opponents);

/* Once those are played: the rest from among the nearest in rating. Entrants slower than the tier
 * `tier` are left for a later call, and so are all, unless most are that quick. */
void rivals_pair_closely(Contest *contest, guint opponents, int tier);
