/* A bot may be late or stuck only because the host stalled for a moment. So before a contest
 * records a match with such a fault, the match is played once more, and rematch_stands chooses
 * which of the two to keep. */
#pragma once

#include "play/match.h"

bool rematch_is_due(const PlayedMatch *first);

/* Returns true if the second match should replace the first. The second must have fewer late or
 * stuck faults. Also, the earliest difference between the matches must be on a tick where the first
 * had such a fault. So a losing bot cannot be late on purpose to get a fresh start: it has to
 * repeat its earlier actions. */
bool rematch_stands(const PlayedMatch *first, const PlayedMatch *second);
