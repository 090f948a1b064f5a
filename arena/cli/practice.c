/* check, practice and compare. */
#include "cli/commands.h"

#include "coach/check.h"
#include "coach/compare.h"
#include "ladder/contest.h"
#include "support/files.h"
#include "support/table.h"
#include "support/text.h"

bool run_check(Invocation *invocation, GError **error) {
    Rules rules;
    g_autoptr(Sandbox) sandbox = invocation_rules(invocation, &rules, error)
                                     ? sandbox_open(invocation_sandbox(invocation), error)
                                     : NULL;
    g_autoptr(Bot) bot =
        sandbox ? invocation_bot(invocation, invocation->arguments[0], error) : NULL;
    g_autoptr(json_t) report =
        bot ? check_bot(sandbox, bot, &rules, option_given(invocation, OPTION_PORTABLE), error)
            : NULL;
    if (!report)
        return false;
    bool ok = json_is_true(json_object_get(report, "ok"));
    if (!print_json(invocation, json_incref(report))) {
        g_autoptr(GString) text = g_string_new(NULL);
        check_describe(text, report);
        if (ok)
            g_string_append_printf(
                text, "%s has no errors in %d calls. The slowest took %.1f of %d ms.\n", bot->name,
                (int)row_integer(report, "calls"), row_number(report, "slowest_call_ms"),
                rules.tick_ms);
        if (ok && json_is_true(json_object_get(report, "cut_short")))
            g_string_append(text, "It is slow, so this saw only the first ticks of each game. "
                                  "`botarena practice` plays them out.\n");
        if (bot->undeclared && !bot->single_file)
            g_string_append_printf(text, "Before you submit it: %s.\n", bot->undeclared);
        print_safely(stdout, "%s", text->str);
    }
    return ok || fail(error, FAILURE_INPUT, "%s has errors", bot->name);
}

static GPtrArray *read_opponents(Invocation *invocation, GError **error) {
    char **named = invocation->values[OPTION_AGAINST];
    g_autoptr(GPtrArray) opponents = named ? bot_list_new() : practice_partners();
    for (; named && *named; named++) {
        Bot *bot = invocation_bot(invocation, *named, error);
        if (!bot)
            return NULL;
        g_ptr_array_add(opponents, bot);
    }
    return g_steal_pointer(&opponents);
}

/* Gives the opponents, which the plan borrows. */
static GPtrArray *read_plan(Invocation *invocation, int standard_seeds, Rules *rules,
                            PracticePlan *plan, GError **error) {
    GPtrArray *opponents = check_seed_range(invocation, standard_seeds, error) &&
                                   invocation_rules(invocation, rules, error)
                               ? read_opponents(invocation, error)
                               : NULL;
    *plan = (PracticePlan){NULL, opponents, rules, option_number(invocation, OPTION_SEED, 0),
                           (int)option_number(invocation, OPTION_SEEDS, standard_seeds)};
    return opponents;
}

static char *replay_command(const Invocation *invocation, const Practice *practice) {
    int index = practice->worst_index, side = index % SIDES;
    MatchPlan match = practice_match(&practice->plan, index);
    char **named = invocation->values[OPTION_AGAINST];
    g_autofree char *own = shell_word(invocation->arguments[0]);
    const char *example = match.bots[1 - side]->origin;
    g_autofree char *unshadowed =
        g_strconcat(g_file_test(example, G_FILE_TEST_IS_DIR) ? EXAMPLE_SCHEME : "", example, NULL);
    g_autofree char *other =
        shell_word(named ? named[index / SIDES / practice->plan.seeds] : unshadowed);
    g_autofree char *rules = shell_word(option_text(invocation, OPTION_RULES, ""));
    bool ruled = option_given(invocation, OPTION_RULES);
    return g_strdup_printf("botarena match %s %s --seed %" G_GINT64_FORMAT "%s%s --watch",
                           side ? other : own, side ? own : other, match.seed,
                           ruled ? " --rules " : "", ruled ? rules : "");
}

static bool report_practice(Invocation *invocation, const Practice *practice, GError **error) {
    g_autoptr(json_t) report = practice_report(practice);
    g_autofree char *command = practice->worst_replay ? replay_command(invocation, practice) : NULL;
    g_autoptr(GString) text = g_string_new(NULL);
    bool markdown = option_given(invocation, OPTION_REPORT);
    const char *file = invocation->arguments[1];
    if (markdown)
        practice_markdown(text, report, practice);
    else
        practice_describe(text, report, terminal_wants_colour());
    g_autofree char *shown = command ? text_printable(command) : NULL;
    if (command)
        g_string_append_printf(text, "\nTo watch its most telling %s:\n\n    %s\n",
                               practice->scores[practice->worst_index].score > 0 ? "draw" : "loss",
                               shown);
    json_object_set_new(report, "replay_command", text_json(command));
    json_object_set_new(report, "report", text_json(markdown ? text->str : NULL));
    if (file && !file_write(file, text->str, text->len, error))
        return false;
    if (!print_json(invocation, json_incref(report)) && !file)
        fputs(text->str, stdout);
    return true;
}

bool run_practice(Invocation *invocation, GError **error) {
    const char *file = invocation->arguments[1];
    if (file && !(option_given(invocation, OPTION_REPORT) && g_str_has_suffix(file, ".md")))
        return fail(error, FAILURE_USAGE,
                    option_given(invocation, OPTION_REPORT)
                        ? "the report's file must end in .md"
                        : "too many arguments: give --against before each opponent");
    Rules rules;
    PracticePlan plan;
    g_autoptr(GPtrArray) opponents = read_plan(invocation, PRACTICE_SEEDS, &rules, &plan, error);
    g_autoptr(Bot) bot =
        opponents ? invocation_bot(invocation, invocation->arguments[0], error) : NULL;
    if (!bot)
        return false;
    plan.bot = bot;
    g_autoptr(Lanes) lanes = invocation_lanes(invocation);
    g_autoptr(Practice) practice = practice_play(lanes, &plan, error);
    return practice && report_practice(invocation, practice, error);
}

static void add_record(Table *table, const json_t *record) {
    table_add(table, "%.0f-%.0f-%.0f", row_number(record, "wins"), row_number(record, "draws"),
              row_number(record, "losses"));
    table_add(table, "%+.1f", row_number(record, "hp_margin"));
}

static void print_comparison(const json_t *report) {
    const json_t *old = json_object_get(json_object_get(report, "old"), "opponents"),
                 *new = json_object_get(json_object_get(report, "new"), "opponents");
    const json_t *score = json_object_get(report, "score"),
                 *margin = json_object_get(report, "hp_margin");
    g_autoptr(Table) table =
        table_new("won-drawn-lost against\t>OLD\t>HP margin\t>NEW\t>HP margin");
    for (size_t i = 0; i < json_array_size(old); i++) {
        table_add(table, "%s", row_text(json_array_get(old, i), "name"));
        add_record(table, json_array_get(old, i));
        add_record(table, json_array_get(new, i));
    }
    table_add(table, "OLD");
    table_add(table, "·");
    table_add(table, "·");
    add_record(table, json_object_get(report, "head_to_head"));
    table_print(table);
    const char *verdict = row_text(report, "verdict");
    printf("\n%s%s: %+.1f%% of the points (95%% interval %+.1f to %+.1f), and %+.1f HP a game "
           "(%+.1f to %+.1f).\n",
           g_str_equal(verdict, "unclear") ? "" : "NEW is ",
           g_str_equal(verdict, "unclear") ? "There is no clear difference" : verdict,
           100 * row_number(score, "difference"), 100 * row_number(score, "low"),
           100 * row_number(score, "high"), row_number(margin, "difference"),
           row_number(margin, "low"), row_number(margin, "high"));
}

bool run_compare(Invocation *invocation, GError **error) {
    Rules rules;
    PracticePlan plan;
    g_autoptr(GPtrArray) opponents = read_plan(invocation, STANDARD_SEEDS, &rules, &plan, error);
    g_autoptr(Bot) old =
        opponents ? invocation_bot(invocation, invocation->arguments[0], error) : NULL;
    g_autoptr(Bot) new = old ? invocation_bot(invocation, invocation->arguments[1], error) : NULL;
    if (!new)
        return false;
    if (g_str_equal(old->source_hash, new->source_hash))
        fputs("warning: OLD and NEW have the same code\n", stderr);
    g_autoptr(Lanes) lanes = invocation_lanes(invocation);
    g_autoptr(json_t) report = compare_bots(lanes, old, new, plan, error);
    if (report && !print_json(invocation, json_incref(report)))
        print_comparison(report);
    return report != NULL;
}
