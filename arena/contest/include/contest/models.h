/* Standings of the models that bots declare. Each bot is one sample of what its model writes, and
 * its matches only measure that sample. docs/models.md explains the method.
 *
 * Both take the standings of the contest's bots. Code that is claimed for two models counts for
 * neither. */
#pragma once

#include "contest/contest.h"

/* Twins are forks there, and count once. */
GArray *models_of_ladder(const Contest *contest, const GArray *bots);

/* `unloaded` has the model of each entrant that failed, which counts as losing to every bot. */
GArray *models_of_event(const Contest *contest, const GArray *bots, const GPtrArray *unloaded);
