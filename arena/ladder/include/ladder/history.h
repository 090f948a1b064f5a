/* Records the bots' ranks and ratings after each run of the ladder. */
#pragma once

#include "contest/contest.h"

/* `standings` must be the ladder's standings. A run is not recorded if it changed no bot's rank,
 * rating or version. */
bool history_record(const Contest *ladder, const GArray *standings, GError **error);
