#include "engine/note.h"

const char *const CAUSE_NAMES[CAUSE_COUNT] = {
    "exception", "invalid",    "late",       "load",          "crash",        "protocol",
    "stuck",     "extra_key",  "facing_key", "unknown_field", "not_portable", "maybe_not_portable",
    "log_full",  "marks_full", "print"};

NoteKind cause_kind(Cause cause) {
    if (cause <= CAUSE_STUCK)
        return NOTE_FAULT;
    return cause == CAUSE_PRINT ? NOTE_LOG : NOTE_WARNING;
}

Conduct cause_conduct(Cause cause) {
    if (cause_kind(cause) != NOTE_FAULT)
        return CONDUCT_GOOD;
    return cause <= CAUSE_LATE ? CONDUCT_FAULT : CONDUCT_FATAL;
}
