/* The two pictures. Each goes to stdout, and is false if it could not be written. */
#pragma once

#include "replay/replay.h"

bool write_card(const Replay *replay);
bool write_animation(const Replay *replay, int first, int last);
