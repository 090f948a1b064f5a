#include "cli/invocation.h"

#include "authoring/answered_bot.h"
#include "bots/examples.h"
#include "bots/local.h"
#include "engine/start.h"
#include "support/print.h"
#include "support/stop.h"
#include "support/text.h"

#include <math.h>
#include <string.h>

void invocation_clear(Invocation *invocation) {
    g_strfreev(invocation->arguments);
    for (int id = 0; id < OPTION_COUNT; id++)
        g_strfreev(invocation->values[id]);
    lazy_ledger_clear(&invocation->ledger);
    settings_clear(&invocation->settings);
    g_clear_pointer(&invocation->token, token_free);
    g_clear_pointer(&invocation->opposing_scale, scale_folder_free);
}

bool option_given(const Invocation *invocation, OptionId option) {
    return invocation->switches[option] || invocation->values[option];
}

const char *option_text(const Invocation *invocation, OptionId option, const char *otherwise) {
    char **values = invocation->values[option];
    return values ? values[g_strv_length(values) - 1] : otherwise;
}

gint64 option_number(const Invocation *invocation, OptionId option, gint64 otherwise) {
    const char *text = option_text(invocation, option, NULL);
    return text ? g_ascii_strtoll(text, NULL, 10) : otherwise;
}

static bool is_age(OptionId option) {
    return option == OPTION_OLDER_THAN || option == OPTION_TRY_AGE;
}

static bool is_size(OptionId option) {
    return option == OPTION_MAX_SIZE || option == OPTION_TRY_DISK;
}

static double unit_of(OptionId option, const char *unit) {
    static const char *const times[] = {"s", "m", "h", "d", "w"};
    static const double seconds[] = {1, 60, 3600, 86400, 604800};
    if (is_age(option) && g_str_equal(unit, "m"))
        /* The unit "m" is refused for an age. A user who meant months would get minutes, and so
         * remove nearly everything. */
        return 0;
    if (!is_size(option)) {
        int index = text_index(*unit            ? unit
                               : is_age(option) ? "d"
                                                : "s",
                               times, G_N_ELEMENTS(times));
        return index < 0 ? 0 : seconds[index];
    }
    if (!g_regex_match_simple("^(b?|[kmgt](i?b)?)$", unit, G_REGEX_RAW, 0))
        return 0;
    return *unit ? pow(1024, (double)strcspn("bkmgt", (char[]){*unit, '\0'})) : 1;
}

bool option_amount(const Invocation *invocation, OptionId option, double *amount, GError **error) {
    const char *text = option_text(invocation, option, NULL);
    if (!text)
        return true;
    char *rest;
    double number = g_ascii_strtod(text, &rest);
    g_autofree char *unit = g_strstrip(g_ascii_strdown(rest, -1));
    *amount = fmin(number * unit_of(option, unit), is_size(option) ? 1e18 : 1e12);
    return (rest != text && number >= 0 && unit_of(option, unit) > 0) ||
           fail(error, FAILURE_USAGE, "--%s cannot be '%s'. Its help says: %s",
                OPTIONS[option].name, text, OPTIONS[option].help);
}

bool option_ticks(const Invocation *invocation, const Replay *replay, int *first, int *last,
                  GError **error) {
    *first = (int)option_number(invocation, OPTION_FROM_TICK, 0);
    *last =
        (int)MIN(option_number(invocation, OPTION_TO_TICK, G_MAXINT), replay_length(replay) - 1);
    return *first == 0 || *first <= *last ||
           fail(error, FAILURE_USAGE, "--from %d is after --to, or after the match's last tick, %d",
                *first, replay_length(replay) - 1);
}

bool check_only_one(const Invocation *invocation, OptionId one, OptionId other, GError **error) {
    return !option_given(invocation, one) || !option_given(invocation, other) ||
           fail(error, FAILURE_USAGE, "give either --%s or --%s", OPTIONS[one].name,
                OPTIONS[other].name);
}

bool check_seed_range(const Invocation *invocation, int standard_seeds, GError **error) {
    return option_number(invocation, OPTION_SEED, 0) +
                   option_number(invocation, OPTION_SEEDS, standard_seeds) - 1 <=
               SEED_MAX ||
           fail(error, FAILURE_USAGE, "--seed and --seeds go past the last seed, %" G_GINT64_FORMAT,
                SEED_MAX);
}

Lanes *invocation_lanes_in(const Invocation *invocation, const char *sandbox) {
    stop_on_signals();
    return lanes_new(sandbox, (int)option_number(invocation, OPTION_JOBS, 0),
                     option_given(invocation, OPTION_QUIET) ? NULL : progress_bar);
}

Lanes *invocation_lanes(const Invocation *invocation) {
    return invocation_lanes_in(invocation, invocation_sandbox(invocation));
}

Ledger *invocation_ledger(Invocation *invocation, GError **error) {
    return lazy_ledger_open(&invocation->ledger, error);
}

static char *rules_file_of(const char *bot) {
    const char *revision = strrchr(bot, '@');
    g_autofree char *base = g_path_get_basename(bot);
    g_autofree char *folder = g_str_equal(base, "bot.py") ? g_path_get_dirname(bot)
                              : revision && !g_file_test(bot, G_FILE_TEST_EXISTS)
                                  ? g_strndup(bot, (gsize)(revision - bot))
                                  : g_strdup(bot);
    g_autofree char *path = g_build_filename(folder, "rules.json", NULL);
    return g_file_test(path, G_FILE_TEST_IS_REGULAR) ? g_steal_pointer(&path) : NULL;
}

char *invocation_rules_source(const Invocation *invocation) {
    const char *command = invocation->command->name;
    if (option_given(invocation, OPTION_RULES) ||
        !g_strv_contains((const char *[]){"check", "practice", "rate", "compare", NULL}, command))
        return g_strdup(option_text(invocation, OPTION_RULES, NULL));
    char *path = rules_file_of(invocation->arguments[g_str_equal(command, "compare")]);
    for (int i = 1; !path && g_str_equal(command, "rate") && i < invocation->argument_count; i++)
        path = rules_file_of(invocation->arguments[i]);
    return path;
}

/* Fails if the bots' rules.json files disagree and --rules is not given, because it is then unclear
 * which rules the user wants. */
static bool check_bots_agree(const Invocation *invocation, const Rules *rules, GError **error) {
    for (int i = 0; !option_given(invocation, OPTION_RULES) && i < invocation->argument_count;
         i++) {
        g_autofree char *path = rules_file_of(invocation->arguments[i]);
        Rules own;
        if (path && rules_read_file(path, &own, NULL) && !rules_equal(&own, rules))
            return fail(error, FAILURE_USAGE,
                        "the rules in %s differ from those of an earlier bot in the list: give "
                        "--scale to choose the rules",
                        path);
    }
    return true;
}

ScaleFolder *invocation_scale(const Invocation *invocation, GError **error) {
    const char *name = option_text(invocation, OPTION_SCALE, NULL);
    Rules rules;
    if (!name)
        return invocation_rules(invocation, &rules, error) &&
                       check_bots_agree(invocation, &rules, error)
                   ? scale_for_rules(&rules, error)
                   : NULL;
    g_autoptr(ScaleFolder) scale = scale_open(name, error);
    if (!scale || !option_given(invocation, OPTION_RULES))
        return g_steal_pointer(&scale);
    if (!invocation_rules(invocation, &rules, error))
        return NULL;
    return rules_equal(&rules, &scale->rules)
               ? g_steal_pointer(&scale)
               : fail_null(error, FAILURE_USAGE,
                           "%s is for other rules: give either --scale or --rules", name);
}

bool invocation_rules(const Invocation *invocation, Rules *rules, GError **error) {
    g_autofree char *path = invocation_rules_source(invocation);
    *rules = rules_standard();
    if (!path)
        return true;
    if (!option_given(invocation, OPTION_RULES))
        notice("the rules are from %s. Give --rules to use other rules", path);
    /* A file or pipe with this name takes precedence over the built-in rules. A folder does not,
     * since it may be a bot named "brawl". */
    bool is_file = g_file_test(path, G_FILE_TEST_EXISTS) && !g_file_test(path, G_FILE_TEST_IS_DIR);
    if (!is_file && rules_named(path, rules))
        return true;
    if (!is_file && !strpbrk(path, "./"))
        return fail(error, FAILURE_USAGE,
                    "there are no rules named '%s': give standard, brawl, hill or a JSON file",
                    path);
    return rules_read_file(path, rules, error);
}

bool invocation_lookup(Invocation *invocation, Lookup *lookup, GError **error) {
    const char *path = option_text(invocation, OPTION_TOKEN_FILE, NULL);
    if (path && !invocation->token && !(invocation->token = token_read(path, error)))
        return false;
    *lookup = (Lookup){.ledger = &invocation->ledger,
                       .access = {.ca_file = option_text(invocation, OPTION_CA_FILE, NULL),
                                  .token = invocation->token}};
    return true;
}

const char *invocation_sandbox(const Invocation *invocation) {
    return option_text(invocation, OPTION_SANDBOX, "auto");
}

/* Loads a bot from a model's answer, and warns of what was assumed in reading the answer. `check`
 * gets no warnings here, because it lists the assumptions among its findings. */
static Bot *answered_bot(const Invocation *invocation, const char *path, GError **error) {
    Bot *bot = bot_from_answer_file(path, error);
    if (!bot || g_str_equal(invocation->command->name, "check"))
        return bot;
    g_autofree char *gap = bot_warning(bot);
    if (gap)
        warning("%s", gap);
    for (int i = 0; i < arrlen(bot->assumptions); i++)
        warning("%s", bot->assumptions[i]);
    return bot;
}

Bot *invocation_bot(Invocation *invocation, const char *argument, GError **error) {
    if (is_answer_file(argument))
        return answered_bot(invocation, argument, error);
    Lookup lookup;
    return invocation_lookup(invocation, &lookup, error) ? lookup_bot(&lookup, argument, error)
                                                         : NULL;
}

bool print_json(Invocation *invocation, json_t *object) {
    if (option_given(invocation, OPTION_JSON)) {
        json_dumpf(object, stdout, JSON_ENSURE_ASCII | JSON_REAL_PRECISION(15));
        putchar('\n');
        invocation->printed_json = true;
    }
    json_decref(object);
    return invocation->printed_json;
}

char *shell_word(const char *word) {
    bool plain = *word && !word[strspn(word, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "_-./@:")];
    return plain ? g_strdup(word) : g_shell_quote(word);
}

bool check_output_path(const char *path, GError **error) {
    bool precious =
        g_regex_match_simple("(\\.py|\\.ya?ml|(^|/)ledger\\.db[-a-z]*)$", path, G_REGEX_RAW, 0);
    return !precious || fail(error, FAILURE_USAGE,
                             "%s is the name of a bot's file or a ledger: choose another", path);
}

char *option_base_url(const Invocation *invocation, GError **error) {
    const char *url = option_text(invocation, OPTION_URL, "");
    if (!*url || is_public_url(url))
        return g_strndup(url, strlen(url) - g_str_has_suffix(url, "/"));
    return fail_null(error, FAILURE_USAGE,
                     "--url takes the public address, such as https://arena.example");
}
