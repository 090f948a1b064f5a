/* Records the bots' ranks and ratings after each tournament or placing on the ladder. */
#pragma once

#include "contest/contest.h"

/* `standings` must be the ladder's standings. Nothing is added to the history unless some bot's
 * rank, rating or version has changed. */
bool history_record(const Contest *ladder, const GArray *standings, GError **error);
