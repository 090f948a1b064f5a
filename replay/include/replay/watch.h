/* A match, animated in the terminal. */
#pragma once

#include "replay/file.h"

/* Returns when the match has played out or the viewer quits; at once if stdout is no terminal. */
void replay_watch(const Replay *replay);
