/* Forwards one worker's notes (its faults, warnings and printed output) to a callback. The text is
 * made valid UTF-8, and is limited in size to keep replays small. This code uses only libc, because
 * the host in a browser uses it too. */
#pragma once

#include "engine/mark.h"
#include "engine/note.h"

#define JUNK_TEXT "broke the protocol: it wrote to a descriptor that is not the bot's to use"

typedef struct {
    void (*take_note)(void *context, const Note *note);
    void (*take_mark)(void *context, const Mark *mark); /* May be NULL. */
    void *context;
    int side, tick;
    int warnings[CAUSE_COUNT];
    size_t traceback_bytes;
    bool log_full;
    int marks, marked_tick, marks_on_it;
} NoteTaker;

/* Forwards a note, after filling in its tick and side. The note's strings may be NULL. */
void notes_take(NoteTaker *notes, Note note);

/* Forwards a mark (a shape that the bot drew), after filling in its side. Marks beyond the limit
 * for one tick or for the match are dropped. */
void notes_take_mark(NoteTaker *notes, Mark mark);

/* Forwards what the bot printed. `text` must be valid UTF-8, and may be empty. */
void notes_take_prints(NoteTaker *notes, const char *text, bool overflowed);

/* Returns the fault message for a bot that exceeded its time limit. `is_stuck` means that the bot
 * kept running after it was interrupted. */
char *notes_lateness(const NoteTaker *notes, const Rules *rules, bool is_stuck);
