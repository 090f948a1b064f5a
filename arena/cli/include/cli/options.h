/* Every flag of every command. The help and the manual are generated from the table in
 * options.c. */
#pragma once

#include <glib.h>

typedef enum {
    OPTION_NONE,
    OPTION_HOME,
    OPTION_JSON,
    OPTION_HELP,
    OPTION_VERSION, /* every command takes the four flags from OPTION_HOME to here */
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
    OPTION_JOBS,
    OPTION_CA_FILE,
    OPTION_TOKEN_FILE,
    OPTION_BRANCH,
    OPTION_NO_FIGHT,
    OPTION_OWNER,
    OPTION_UNDO,
    OPTION_ERASE,
    OPTION_FROM,
    OPTION_URL_COLUMN,
    OPTION_ENTRANT_COLUMN,
    OPTION_ENTRANTS,
    OPTION_TOP,
    OPTION_KNOCKOUT,
    OPTION_NAME,
    OPTION_SEEDS,
    OPTION_REFRESH,
    OPTION_NEW_SEASON,
    OPTION_OPPONENTS,
    OPTION_MAX_TIME,
    OPTION_QUIET,
    OPTION_CSV,
    OPTION_BY,
    OPTION_EVENT,
    OPTION_SEASON,
    OPTION_OLDER_THAN,
    OPTION_MAX_SIZE,
    OPTION_FROM_TICK,
    OPTION_TO_TICK,
    OPTION_WATCH,
    OPTION_ALL,
    OPTION_RERUN,
    OPTION_PORTABLE,
    OPTION_AGAINST,
    OPTION_REPORT,
    OPTION_LLM,
    OPTION_IDEA,
    OPTION_MODEL,
    OPTION_ROUNDS,
    OPTION_SAMPLES,
    OPTION_TIMEOUT,
    OPTION_LISTEN,
    OPTION_DEMO,
    OPTION_CLOSED,
    OPTION_ALLOW_HOST,
    OPTION_BEHIND_PROXY,
    OPTION_URL,
    OPTION_BOTS_PER_OWNER,
    OPTION_JOBS_PER_HOUR,
    OPTION_MAX_QUEUE,
    OPTION_NO_TRY,
    OPTION_TRIES_PER_HOUR,
    OPTION_TRY_AGE,
    OPTION_TRY_DISK,
    OPTION_REPLAYS,
    OPTION_DROP_OLD,
    OPTION_ENTRY_URL,
    OPTION_ARENA,
    OPTION_REMOTE,
    OPTION_EXECUTOR,
    OPTION_SHARD_DIR,
    OPTION_SHARD_SIZE,
    OPTION_FORCE,
    OPTION_NEW_KEY,
    OPTION_MAX_PASTED,
    OPTION_SCALE,
    OPTION_NEW_SCALE,
    OPTION_BUDGET,
    OPTION_API,
    OPTION_KEY_FILE,
    OPTION_PARAM,
    OPTION_PARALLEL,
    OPTION_PRICE,
    OPTION_KEEP,
    OPTION_CONTEXT,
    OPTION_COUNT
} OptionId;

/* The headings under which the help groups flags, for a command with very many flags. */
typedef enum {
    PURPOSE_OTHER,
    PURPOSE_WHO,
    PURPOSE_EVENT,
    PURPOSE_LADDER,
    PURPOSE_MATCHES,
    PURPOSE_MACHINE,
    PURPOSE_CLUSTER,
    PURPOSES
} Purpose;

typedef struct {
    const char *name;
    const char *value; /* the value's name in the help; NULL for a flag that takes no value */
    const char *help;
    gint64 least, most; /* the range of an integer value; `most` is 0 if the value is text */
    char letter;
    Purpose purpose;
} Option;

extern const Option OPTIONS[OPTION_COUNT];
