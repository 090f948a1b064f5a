/* A bot may be late or stuck only because the host stalled for a moment. So before such a match
 * counts in a contest, it is played once more, and the better of the two matches is kept. */
#pragma once

#include "play/match.h"

bool rematch_is_due(const PlayedMatch *first);

/* Returns true if the second match should replace the first. It must have fewer late or stuck
 * faults, and must first differ from the first match at a tick where the first had such a fault. So
 * a bot that turns late on purpose when it is losing has to play the same moves again. */
bool rematch_stands(const PlayedMatch *first, const PlayedMatch *second);
