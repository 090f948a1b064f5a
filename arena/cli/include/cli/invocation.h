/* One run of one command: its parsed arguments, and the helpers that most commands use to read
 * them. */
#pragma once

#include "authoring/practice.h"
#include "bots/scales.h"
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
    /* a heading in the help for this command and those after it; may be NULL */
    const char *heading;
} Command;

struct Invocation {
    const Command *command; /* NULL if none was named */
    char **argv;            /* the program's original arguments */
    RunCommand serve;
    char **arguments;
    int argument_count;
    gboolean switches[OPTION_COUNT];
    char **values[OPTION_COUNT]; /* for each flag, every value that was given */
    LazyLedger ledger;           /* opened with the command's access, unless a flag needs more */
    /* The home's settings. A setting that supplies a flag's default is also copied to `values`. */
    Settings settings;
    Token *token;
    ScaleFolder *opposing_scale; /* the scale that `--against scale` opened, or NULL */
    bool inherits_sandbox; /* --sandbox was defaulted to the sandbox that the server last used */
    bool printed_json;
};

void invocation_clear(Invocation *invocation);

bool option_given(const Invocation *invocation, OptionId option);

/* These return the flag's last value, or `otherwise` if the flag was not given. Numbers have
 * already been checked against their range. */
const char *option_text(const Invocation *invocation, OptionId option, const char *otherwise);
gint64 option_number(const Invocation *invocation, OptionId option, gint64 otherwise);

/* Parses a number with a unit into seconds or bytes. Leaves `amount` unchanged if the flag was not
 * given. */
bool option_amount(const Invocation *invocation, OptionId option, double *amount, GError **error);

/* Reads --from and --to as a range of ticks, limited to the length of the match. */
bool option_ticks(const Invocation *invocation, const Replay *replay, int *first, int *last,
                  GError **error);

/* Fails if both flags are given. */
bool check_only_one(const Invocation *invocation, OptionId one, OptionId other, GError **error);

/* Fails if --seed and --seeds together go beyond the largest seed. */
bool check_seed_range(const Invocation *invocation, int standard_seeds, GError **error);

/* Returns the ledger, which is opened on first use and owned by the invocation. */
Ledger *invocation_ledger(Invocation *invocation, GError **error);

/* Returns the name or path of the rules to use, or NULL if none is given. This is the value of
 * --rules. Without that flag, the commands check, practice, rate and compare use the rules.json in
 * the bot's folder, if there is one. */
char *invocation_rules_source(const Invocation *invocation);
bool invocation_rules(const Invocation *invocation, Rules *rules, GError **error);
/* Fills in `lookup` with the ledger and the settings for fetching. --token-file is read only on the
 * first call, because the file may be a pipe. */
bool invocation_lookup(Invocation *invocation, Lookup *lookup, GError **error);
const char *invocation_sandbox(const Invocation *invocation);

/* After either of these calls, Ctrl-C and SIGTERM stop the command cleanly. */
Lanes *invocation_lanes(const Invocation *invocation);
Lanes *invocation_lanes_in(const Invocation *invocation, const char *sandbox);

/* Loads the bot that a BOT argument names. The argument may also be a file with a model's
 * answer. */
Bot *invocation_bot(Invocation *invocation, const char *argument, GError **error);

/* Opens the scale that --scale names, or else the built-in scale for the chosen rules. */
ScaleFolder *invocation_scale(const Invocation *invocation, GError **error);

/* Returns the opponents that --against selects, as strings that are valid BOT arguments. Returns
 * NULL on error. */
GPtrArray *invocation_opponents(Invocation *invocation, const Rules *rules, GError **error);
/* Fills in the plan, except for `plan->bot`. Returns the opponents as an array of Bot, which the
 * plan borrows. */
GPtrArray *invocation_practice(Invocation *invocation, int standard_seeds, const Rules *rules,
                               PracticePlan *plan, GError **error);

/* Takes ownership of the object. With --json, prints it and returns true. Otherwise returns false,
 * and the caller should print text for people. */
bool print_json(Invocation *invocation, json_t *object);

/* Returns the word quoted for a shell, or an unchanged copy if it needs no quotes. */
char *shell_word(const char *word);

/* Fails if the path is named like a ledger or a bot's file, so that no output overwrites them. */
bool check_output_path(const char *path, GError **error);

/* Returns --url without its final slash, or an empty string if the flag was not given. */
char *option_base_url(const Invocation *invocation, GError **error);
