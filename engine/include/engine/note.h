/* A note records a bot's fault, a warning about the bot, or text that the bot printed. */
#pragma once

#include "engine/tick.h"

/* The tick number of notes made before tick 0, while the bot was being imported. */
enum { TICK_LOAD = -1 };

typedef enum { NOTE_FAULT, NOTE_WARNING, NOTE_LOG, NOTE_KIND_COUNT } NoteKind;

typedef enum {
    CAUSE_EXCEPTION,
    CAUSE_INVALID, /* the return value is not a pair, or holds no valid action */
    CAUSE_LATE,
    CAUSE_LOAD,
    CAUSE_CRASH,
    CAUSE_PROTOCOL,
    CAUSE_STUCK, /* the bot kept running after it was interrupted */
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

/* The strings are valid UTF-8 and never NULL. They come from the bot, so escape them for
 * display. */
typedef struct {
    int tick, side;
    Cause cause;
    const char *where; /* "bot.py:12", or empty */
    const char *text;
    const char *traceback;
} Note;

NoteKind cause_kind(Cause cause);
Conduct cause_conduct(Cause cause);
