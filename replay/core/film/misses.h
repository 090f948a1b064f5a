/* How a miss looks to someone who is watching. */
#pragma once

#include "replay/replay.h"

/* The attack missed, and would have landed had its target stood still. */
bool miss_is_dodge(const Replay *replay, int tick, int side);

/* "dodged", "too far" and so on; or empty if that side missed nothing. */
const char *miss_word(const Replay *replay, int tick, int side);
