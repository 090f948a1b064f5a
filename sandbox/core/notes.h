/* Passes on one worker's notes, as valid text and within limits that keep a replay small. It
 * needs only libc, since a browser's host uses it too. */
#pragma once

#include "engine/mark.h"
#include "engine/note.h"

#define JUNK_TEXT "broke the protocol: it wrote to a descriptor that is not the bot's to use"

typedef struct {
    void (*take_note)(void *context, const Note *note);
    void (*take_mark)(void *context, const Mark *mark); /* or NULL */
    void *context;
    int side, tick;
    int warnings[CAUSE_COUNT];
    size_t traceback_bytes;
    bool log_full;
    int marks, marked_tick, marks_on_it;
} NoteTaker;

/* Fills in the tick and side. The note's strings may be NULL. */
void notes_take(NoteTaker *notes, Note note);

/* Fills in the side. */
void notes_take_mark(NoteTaker *notes, Mark mark);

/* The text is valid UTF-8, and may be empty. */
void notes_take_prints(NoteTaker *notes, const char *text, bool overflowed);

/* The words for a call that was late, or that went on after it was interrupted. */
char *notes_lateness(const NoteTaker *notes, const Rules *rules, bool is_stuck);
