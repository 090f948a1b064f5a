/* Implements `rate`. */
#include "run.h"

#include "present/rate.h"
#include "present/study.h"
#include "support/files.h"

#include <unistd.h>

enum { NEW_SCALE_SEEDS = 50 };

/* Bots are read and played in groups, so that memory does not grow with their number. */
enum { BOTS_A_GROUP = 64 };

typedef struct {
    Invocation *invocation;
    RatePlan plan;
    /* With --json, the rows are collected in this temporary file and printed at the end, so that a
     * failed run prints its error and no partial JSON. */
    FILE *rows;
    Spreadsheet sheet;
} Output;

static bool make_scale(Invocation *invocation, GError **error) {
    g_autoptr(GPtrArray) bots = bot_list_new();
    NewScale plan = {.path = option_text(invocation, OPTION_NEW_SCALE, NULL),
                     .bots = bots,
                     .first_seed = option_number(invocation, OPTION_SEED, 0),
                     .seeds = (int)option_number(invocation, OPTION_SEEDS, NEW_SCALE_SEEDS)};
    static const OptionId unfit[] = {OPTION_SCALE, OPTION_CSV, OPTION_BY, OPTION_BUDGET};
    for (size_t i = 0; i < G_N_ELEMENTS(unfit); i++)
        if (!check_only_one(invocation, OPTION_NEW_SCALE, unfit[i], error))
            return false;
    if (!check_seed_range(invocation, NEW_SCALE_SEEDS, error) ||
        !invocation_rules(invocation, &plan.rules, error))
        return false;
    for (char **word = invocation->arguments; *word; word++) {
        Bot *bot = invocation_bot(invocation, *word, error);
        if (!bot)
            return false;
        g_ptr_array_add(bots, bot);
    }
    g_autoptr(Lanes) lanes = invocation_lanes(invocation);
    g_autoptr(ScaleFolder) made = scale_make(lanes, &plan, error);
    if (made && !print_json(invocation, scale_json(made))) {
        g_autofree char *folder = shell_word(plan.path);
        print_scale(&made->scale);
        print_safely(stdout, "\nTo use it: botarena rate BOT --scale %s\n", folder);
    }
    return made != NULL;
}

/* Loads a bot to rate. A broken or missing bot is returned as an unrated bot. Returns NULL for any
 * other failure, such as a fault of this machine. */
static RatedBot *read_bot(Invocation *invocation, const char *word, GError **error) {
    g_autoptr(GError) problem = NULL;
    Bot *bot = invocation_bot(invocation, word, &problem);
    if (bot)
        return rated_bot_new(bot);
    if (failure_of(problem) != FAILURE_INPUT)
        return fail_null(error, failure_of(problem), "%s", problem->message);
    bool exists = g_str_equal(word, "-") || g_file_test(word, G_FILE_TEST_EXISTS);
    return unrated_bot_new(word, exists ? UNRATED_BROKEN : UNRATED_MISSING, problem->message);
}

static void show(Output *output, const RatedBot *rated) {
    const Scale *scale = &output->plan.scale->scale;
    if (output->rows) {
        g_autoptr(json_t) row = rated_bot_json(scale, rated);
        fputs(ftell(output->rows) > 0 ? ", " : "", output->rows);
        json_dumpf(row, output->rows, JSON_ENSURE_ASCII | JSON_REAL_PRECISION(15));
    } else if (option_given(output->invocation, OPTION_CSV)) {
        rated_sheet_add(&output->sheet, scale, rated);
    } else {
        print_rated_bot(scale, rated, output->invocation->argument_count == 1);
    }
}

static bool rate_group(Output *output, Lanes *lanes, int first, GError **error) {
    Invocation *invocation = output->invocation;
    g_autoptr(GPtrArray) bots = rated_bots_new();
    for (int i = first; i < MIN(first + BOTS_A_GROUP, invocation->argument_count); i++) {
        RatedBot *rated = read_bot(invocation, invocation->arguments[i], error);
        if (!rated)
            return false;
        g_ptr_array_add(bots, rated);
    }
    if (invocation->argument_count > BOTS_A_GROUP && isatty(STDERR_FILENO))
        notice("rating bots %d to %u of %d", first + 1, first + bots->len,
               invocation->argument_count);
    if (!rate_bots(lanes, &output->plan, bots, error))
        return false;
    for (guint i = 0; i < bots->len; i++)
        show(output, bots->pdata[i]);
    return true;
}

static bool print_rows(const Output *output, GError **error) {
    if (fflush(output->rows) != 0 || ferror(output->rows) || fseek(output->rows, 0, SEEK_SET) != 0)
        return fail_errno(error, FAILURE_HOST, "cannot write a temporary file");
    g_autoptr(json_t) name = text_json(output->plan.scale->scale.name);
    g_autofree char *quoted = json_dumps(name, JSON_ENCODE_ANY | JSON_ENSURE_ASCII);
    printf("{\"scale\": %s, \"bots\": [", quoted);
    for (int byte; (byte = getc_unlocked(output->rows)) != EOF;)
        putchar_unlocked(byte);
    puts("]}");
    output->invocation->printed_json = true;
    return true;
}

static bool rate_all(Invocation *invocation, const RatePlan *plan, GError **error) {
    g_autoptr(FILE) rows = NULL;
    if (option_given(invocation, OPTION_JSON) && !(rows = tmpfile()))
        return fail_errno(error, FAILURE_HOST, "cannot create a temporary file");
    Output output = {
        .invocation = invocation, .plan = *plan, .rows = rows, .sheet = rated_sheet_begin()};
    g_autoptr(Lanes) lanes = invocation_lanes(invocation);
    bool rated = true;
    for (int first = 0; rated && first < invocation->argument_count; first += BOTS_A_GROUP)
        rated = rate_group(&output, lanes, first, error);
    if (rated && !rows && option_given(invocation, OPTION_CSV))
        spreadsheet_print(&output.sheet);
    spreadsheet_clear(&output.sheet);
    return rated && (!rows || print_rows(&output, error));
}

static bool compare_models(Invocation *invocation, GError **error) {
    static const OptionId unfit[] = {OPTION_SCALE, OPTION_RULES, OPTION_SEED, OPTION_SEEDS,
                                     OPTION_BUDGET};
    for (size_t i = 0; i < G_N_ELEMENTS(unfit); i++)
        if (option_given(invocation, unfit[i]))
            return fail(error, FAILURE_USAGE,
                        "--by llm reads saved ratings and plays nothing, so it takes no --%s",
                        OPTIONS[unfit[i]].name);
    g_autoptr(GPtrArray) samples = g_ptr_array_new_with_free_func((GDestroyNotify)sample_free);
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (char **word = invocation->arguments; *word; word++) {
        if (!g_hash_table_add(seen, g_canonicalize_filename(*word, NULL)))
            continue;
        Sample *sample = sample_read(*word, error);
        if (!sample)
            return false;
        g_ptr_array_add(samples, sample);
    }
    g_autoptr(GArray) summaries = summaries_by_model(samples, error);
    if (!summaries || print_json(invocation, summaries_json(summaries)))
        return summaries != NULL;
    if (option_given(invocation, OPTION_CSV))
        print_samples_csv(samples);
    else
        print_summaries(summaries);
    return true;
}

bool run_rate(Invocation *invocation, GError **error) {
    const char *by = option_text(invocation, OPTION_BY, "bot");
    if (option_given(invocation, OPTION_NEW_SCALE))
        return make_scale(invocation, error);
    if (!g_str_equal(by, "bot"))
        return g_str_equal(by, "llm") ? compare_models(invocation, error)
                                      : fail(error, FAILURE_USAGE, "--by takes bot or llm");
    int seeds = (int)option_number(invocation, OPTION_SEEDS, RATE_SEEDS);
    RatePlan plan = {.first_seed = option_number(invocation, OPTION_SEED, 0),
                     .seeds = seeds,
                     .budget_seconds = seeds * RATE_SECONDS_A_SEED};
    if (!check_seed_range(invocation, RATE_SEEDS, error) ||
        !option_amount(invocation, OPTION_BUDGET, &plan.budget_seconds, error))
        return false;
    g_autoptr(ScaleFolder) scale = invocation_scale(invocation, error);
    plan.scale = scale;
    return scale && rate_all(invocation, &plan, error);
}
