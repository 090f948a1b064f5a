/* Standings of the language models that wrote the bots, as each bot declares. Statistically, a bot
 * is one sample of its model's work, however many matches it plays. docs/models.md explains the
 * method.
 *
 * In both functions, `bots` is the standings of the contest's bots. Code that is attributed to two
 * different models counts towards neither. */
#pragma once

#include "contest/contest.h"

/* On the ladder, twins (bots with identical code) are forks of one bot, so they count once. */
GArray *models_of_ladder(const Contest *contest, const GArray *bots);

/* `unloaded` holds the model name of each entry whose bot failed to load. Such an entry counts as
 * losing to every bot. */
GArray *models_of_event(const Contest *contest, const GArray *bots, const GPtrArray *unloaded);
