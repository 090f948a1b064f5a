/* Describes a missed attack as a spectator would see it. */
#pragma once

#include "replay/replay.h"

/* Returns true if the attack missed, but would have landed had its target stood still. */
bool miss_is_dodge(const Replay *replay, int tick, int side);

/* Returns a label such as "dodged" or "too far", or an empty string if the side did not miss. */
const char *miss_word(const Replay *replay, int tick, int side);
