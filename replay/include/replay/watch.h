/* A match, animated in the terminal. */
#pragma once

#include "replay/file.h"

/* Returns when the match has played to its end or the user quits. Returns at once if stdout is not
 * a terminal. */
void replay_watch(const Replay *replay);
