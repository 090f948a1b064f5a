/* Passes on one worker's notes, as valid text and within limits that keep a replay small. */
#pragma once

#include "host/channel.h"
#include "sandbox/duel.h"

typedef struct {
    const DuelPlan *plan;
    int side, tick;
    int warnings[CAUSE_COUNT];
    gsize traceback_bytes;
    bool log_full;
} Scribe;

/* Fills in the tick and side. The note's strings may be NULL. */
void scribe_note(Scribe *scribe, Note note);

/* Passes on, and empties, what the channel has collected. */
void scribe_prints(Scribe *scribe, Channel *channel);
