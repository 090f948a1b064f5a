/* A match with a late or stuck bot may owe that to one unlucky moment of the host's. So before it
 * counts for a contest it is played once more, and the better record of the two is kept. */
#pragma once

#include "play/match.h"

bool rematch_is_due(const PlayedMatch *first);

/* True if the second has fewer such faults, and first parts from the other where that had one. A
 * bot that turns late on purpose, once it is losing, must then play the same moves again. */
bool rematch_stands(const PlayedMatch *first, const PlayedMatch *second);
