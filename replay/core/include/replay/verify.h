/* Checks a replay against the engine, without running any bot. */
#pragma once

#include "replay/replay.h"

typedef enum { FINDING_SOUND, FINDING_DIFFERS, FINDING_OTHER_REVISION } FindingKind;

typedef struct {
    FindingKind kind;
    int tick; /* the first tick that differs, or -1 if the difference is not in a tick */
    char text[256];
} Finding;

Finding finding_of(FindingKind kind, int tick, const char *format, ...) PRINTF_LIKE(3);

/* Simulates the match again from the replay's seed and actions, and compares every frame, every
 * event and the result. */
Finding replay_verify(const Replay *replay);

/* Recomputes the events of a replay that was stripped down to its actions and frames. */
void replay_restore_events(Replay *replay);

/* Compares the actions of a replay with those of the same bots run again. */
Finding replay_compare_actions(const Replay *replay, const Replay *rerun);
