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

/* Simulates the match again from the replay's seed and actions. Compares the world after every
 * tick, every event and the result with those in the replay. */
Finding replay_verify(const Replay *replay);

/* Recomputes the events of a replay whose events were stripped out. Does nothing if it has any. */
void replay_restore_events(Replay *replay);

/* Compares a replay's actions with those in `rerun`, where the same bots played the match again. */
Finding replay_compare_actions(const Replay *replay, const Replay *rerun);
