/* What is kept about a bot besides its actions: its faults, warnings and prints. */
#pragma once

#include "engine/tick.h"

/* The tick of a note from before tick 0, while the bot was being imported. */
enum { TICK_LOAD = -1 };

typedef enum { NOTE_FAULT, NOTE_WARNING, NOTE_LOG, NOTE_KIND_COUNT } NoteKind;

typedef enum {
    CAUSE_EXCEPTION,
    CAUSE_INVALID, /* the return value is no pair, or holds no valid action */
    CAUSE_LATE,
    CAUSE_LOAD,
    CAUSE_CRASH,
    CAUSE_PROTOCOL,
    CAUSE_STUCK, /* it went on after being interrupted */
    CAUSE_EXTRA_KEY,
    CAUSE_FACING_KEY, /* an extra key on move_and_rotate */
    CAUSE_UNKNOWN_FIELD,
    CAUSE_NOT_PORTABLE,
    CAUSE_MAYBE_NOT_PORTABLE,
    CAUSE_LOG_FULL,
    CAUSE_MARKS_FULL,
    CAUSE_PRINT,
    CAUSE_COUNT
} Cause;

extern const char *const CAUSE_NAMES[CAUSE_COUNT];

/* The strings are valid UTF-8 and never NULL, but they are the bot's words: escape them. */
typedef struct {
    int tick, side;
    Cause cause;
    const char *where; /* "bot.py:12", or empty */
    const char *text;
    const char *traceback;
} Note;

NoteKind cause_kind(Cause cause);
Conduct cause_conduct(Cause cause);
