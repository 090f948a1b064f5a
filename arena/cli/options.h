/* Every flag of every command. The table in options.c also yields the help and the manual. */
#pragma once

#include <glib.h>

typedef enum {
    OPTION_NONE,
    OPTION_HOME,
    OPTION_JSON,
    OPTION_HELP,
    OPTION_VERSION, /* every command takes these four */
    OPTION_RULES,
    OPTION_SANDBOX,
    OPTION_SEED,
    OPTION_REPLAY,
    OPTION_BOT,
    OPTION_LIMIT,
    OPTION_LOGS,
    OPTION_OUTPUT,
    OPTION_FORMAT,
    OPTION_NO_LOGS,
    OPTION_COUNT
} OptionId;

typedef struct {
    const char *name;
    const char *value; /* what it takes, as the help shows it; NULL for a switch */
    const char *help;
    gint64 least, most; /* for a whole number; `most` is 0 for text */
    char letter;
} Option;

extern const Option OPTIONS[OPTION_COUNT];
