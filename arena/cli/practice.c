/* Implements `check`, `practice` and `compare`. */
#include "run.h"

#include "coach/feedback.h"
#include "present/coach.h"
#include "support/files.h"

bool run_check(Invocation *invocation, GError **error) {
    Rules rules;
    g_autoptr(Sandbox) sandbox = invocation_rules(invocation, &rules, error)
                                     ? sandbox_open(invocation_sandbox(invocation), error)
                                     : NULL;
    g_autoptr(Bot) bot =
        sandbox ? invocation_bot(invocation, invocation->arguments[0], error) : NULL;
    g_autoptr(CheckReport) report =
        bot ? check_bot(sandbox, bot, &rules, option_given(invocation, OPTION_PORTABLE), error)
            : NULL;
    if (!report)
        return false;
    if (!print_json(invocation, check_json(bot, report)))
        print_check(bot, report, &rules);
    return report->ok || fail(error, FAILURE_INPUT, "%s has errors", bot->name);
}

static char *replay_command(Invocation *invocation, const PracticePlan *plan, int index) {
    int side = index % SIDES;
    MatchPlan match = practice_match(plan, index);
    g_autoptr(GPtrArray) opponents = invocation_opponents(invocation, plan->rules, NULL);
    g_autofree char *own = shell_word(invocation->arguments[0]);
    g_autofree char *other =
        shell_word(opponents->pdata[MIN((guint)(index / SIDES / plan->seeds), opponents->len - 1)]);
    g_autofree char *source = invocation_rules_source(invocation),
                    *rules = source ? shell_word(source) : NULL;
    return g_strdup_printf("botarena match %s %s --seed %" G_GINT64_FORMAT "%s%s --watch",
                           side ? other : own, side ? own : other, match.seed,
                           rules ? " --rules " : "", rules ? rules : "");
}

static bool report_practice(Invocation *invocation, const PracticePlan *plan, const Scorecard *card,
                            GError **error) {
    g_autoptr(PracticeReport) report = practice_report(card);
    g_autofree char *command =
        card->worst_replay ? replay_command(invocation, plan, card->worst_index) : NULL;
    bool markdown = option_given(invocation, OPTION_REPORT);
    const char *file = invocation->arguments[1];
    g_autofree char *results =
        markdown ? feedback_markdown("Practice report", card) : practice_text(report);
    g_autofree char *shown = command ? text_printable(command) : NULL;
    g_autofree char *text =
        !command
            ? g_strdup(results)
            : g_strdup_printf("%s\nTo watch its most telling %s:\n\n    %s\n", results,
                              card->scores[card->worst_index].score > 0 ? "draw" : "loss", shown);
    if (file && !file_write(file, text, strlen(text), error))
        return false;
    json_t *object = practice_json(report);
    json_object_set_new(object, "games", practice_matches_json(plan, card));
    json_object_set_new(object, "replay_command", text_json(command));
    json_object_set_new(object, "report", text_json(markdown ? text : NULL));
    if (print_json(invocation, object))
        return true;
    if (file)
        print_safely(stdout, "Wrote %s.\n", file);
    else
        fputs(text, stdout);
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
    g_autoptr(GPtrArray) opponents =
        invocation_rules(invocation, &rules, error)
            ? invocation_practice(invocation, PRACTICE_SEEDS, &rules, &plan, error)
            : NULL;
    g_autoptr(Bot) bot =
        opponents ? invocation_bot(invocation, invocation->arguments[0], error) : NULL;
    if (!bot)
        return false;
    plan.bot = bot;
    plan.avoids_repeats = !plan.scale;
    if (opponents->len == 1 &&
        g_str_equal(((Bot *)opponents->pdata[0])->source_hash, bot->source_hash))
        notice("the bot plays its own code, so its share of the points says nothing about its "
               "strength. For that, use `botarena rate`");
    g_autoptr(Lanes) lanes = invocation_lanes(invocation);
    g_autoptr(Scorecard) card = practice_play(lanes, &plan, error);
    return card && report_practice(invocation, &plan, card, error);
}

bool run_compare(Invocation *invocation, GError **error) {
    Rules rules;
    PracticePlan plan;
    g_autoptr(GPtrArray) opponents =
        invocation_rules(invocation, &rules, error)
            ? invocation_practice(invocation, COMPARE_MOST_SEEDS, &rules, &plan, error)
            : NULL;
    g_autoptr(Bot) old =
        opponents ? invocation_bot(invocation, invocation->arguments[0], error) : NULL;
    g_autoptr(Bot) new = old ? invocation_bot(invocation, invocation->arguments[1], error) : NULL;
    if (!new)
        return false;
    if (g_str_equal(old->source_hash, new->source_hash))
        fputs("warning: OLD and NEW have the same code\n", stderr);
    g_autoptr(Lanes) lanes = invocation_lanes(invocation);
    g_autoptr(Comparison) comparison = compare_bots(lanes, old, new, plan, error);
    if (comparison && !print_json(invocation, comparison_json(comparison)))
        print_comparison(comparison);
    return comparison != NULL;
}
