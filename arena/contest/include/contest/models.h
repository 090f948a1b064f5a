/* Standings of the language models that bots declare. Each bot is one sample of what its model
 * writes, and its matches only measure that sample. docs/models.md explains the method.
 *
 * In both functions, `bots` is the standings of the contest's bots. Code that is claimed for two
 * models counts for neither. */
#pragma once

#include "contest/contest.h"

/* On the ladder, twins (bots with identical code) are forks of one bot, so they count once. */
GArray *models_of_ladder(const Contest *contest, const GArray *bots);

/* `unloaded` holds the model name of each entrant that failed. Such an entrant counts as losing to
 * every bot. */
GArray *models_of_event(const Contest *contest, const GArray *bots, const GPtrArray *unloaded);
