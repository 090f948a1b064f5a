/* One run of one command: its arguments, and what most commands need from them. */
#pragma once

#include "authoring/practice.h"
#include "cli/options.h"
#include "lookup/lookup.h"
#include "play/lanes.h"
#include "replay/rules_json.h"
#include "settings/settings.h"
#include "support/print.h"
#include "support/text.h"

typedef struct Invocation Invocation;
typedef bool (*RunCommand)(Invocation *invocation, GError **error);

enum { MOST_COMMAND_OPTIONS = 28, ANY_NUMBER = G_MAXINT };

typedef struct {
    const char *name, *usage, *summary, *example;
    int least_arguments, most_arguments;
    OptionId options[MOST_COMMAND_OPTIONS];
    RunCommand run;
    HomeAccess access;
    const char *heading; /* in the help, of it and those that follow; or NULL */
} Command;

struct Invocation {
    const Command *command; /* NULL if none was named */
    char **argv;            /* as the program got them */
    RunCommand serve;
    char **arguments;
    int argument_count;
    gboolean switches[OPTION_COUNT];
    char **values[OPTION_COUNT]; /* each time that the flag was given */
    LazyLedger ledger;           /* with the command's access, unless its flags ask for more */
    Settings settings; /* the home's. Those that stand for a flag are among the values too */
    Token *token;
    bool inherits_sandbox; /* --sandbox was filled in with the one that the server last used */
    bool printed_json;
};

void invocation_clear(Invocation *invocation);

bool option_given(const Invocation *invocation, OptionId option);

/* The last value given. A number has already been checked against its range. */
const char *option_text(const Invocation *invocation, OptionId option, const char *otherwise);
gint64 option_number(const Invocation *invocation, OptionId option, gint64 otherwise);

/* A time in seconds or a size in bytes, from a number with a unit. Left alone if the flag is not
 * given. */
bool option_amount(const Invocation *invocation, OptionId option, double *amount, GError **error);

/* --from and --to, within the match. */
bool option_ticks(const Invocation *invocation, const Replay *replay, int *first, int *last,
                  GError **error);

/* Fails if both flags are given. */
bool check_only_one(const Invocation *invocation, OptionId one, OptionId other, GError **error);

/* Fails if --seed and --seeds together pass the last seed. */
bool check_seed_range(const Invocation *invocation, int standard_seeds, GError **error);

/* Opened on first use, and owned by the invocation. */
Ledger *invocation_ledger(Invocation *invocation, GError **error);

/* What --rules says; or else, for a command that coaches a bot, the rules.json in its folder; or
 * NULL. */
char *invocation_rules_source(const Invocation *invocation);
bool invocation_rules(const Invocation *invocation, Rules *rules, GError **error);
/* Reads --token-file the first time: it may be a pipe. */
bool invocation_lookup(Invocation *invocation, Lookup *lookup, GError **error);
const char *invocation_sandbox(const Invocation *invocation);

/* From here on, Ctrl-C and SIGTERM stop the command cleanly. */
Lanes *invocation_lanes(const Invocation *invocation);
Lanes *invocation_lanes_in(const Invocation *invocation, const char *sandbox);

/* Resolves a BOT argument, which may also be a model's answer. */
Bot *invocation_bot(Invocation *invocation, const char *argument, GError **error);

/* Gives what names each opponent of --against in a command, or NULL after an error. */
GPtrArray *invocation_opponents(const Invocation *invocation, const Rules *rules, GError **error);
/* Gives those opponents as bots, which the plan borrows. The plan has no bot yet. */
GPtrArray *invocation_practice(Invocation *invocation, int standard_seeds, Rules *rules,
                               PracticePlan *plan, GError **error);

/* Takes over the object. With --json, prints it and is true; otherwise the command prints for
 * people. */
bool print_json(Invocation *invocation, json_t *object);

/* A word as a shell must be given it: quoted only if it has to be. */
char *shell_word(const char *word);

/* Refuses to write an export over a ledger or a bot. */
bool check_output_path(const char *path, GError **error);

/* --url without its final slash, or an empty string. */
char *option_base_url(const Invocation *invocation, GError **error);
