/* Passes on one worker's notes, as valid text and within limits that keep a replay small. */
#pragma once

#include "host/channel.h"
#include "sandbox/workers.h"

typedef struct {
    const WorkersPlan *plan;
    int side, tick;
    int warnings[CAUSE_COUNT];
    gsize traceback_bytes;
    bool log_full;
    int marks, marked_tick, marks_on_it;
} NoteTaker;

/* Fills in the tick and side. The note's strings may be NULL. */
void notes_take(NoteTaker *notes, Note note);

/* Fills in the side. */
void notes_take_mark(NoteTaker *notes, Mark mark);

/* Passes on, and empties, what the channel has collected. */
void notes_take_prints(NoteTaker *notes, Channel *channel);
