/* prompt, init and forge. */
#include "cli/commands.h"

#include "coach/forge.h"
#include "coach/starter.h"

bool run_prompt(Invocation *invocation, GError **error) {
    Rules rules;
    if (!invocation_rules(invocation, &rules, error))
        return false;
    g_autofree char *text = prompt_text(&rules);
    if (!print_json(invocation, json_pack("{ss}", "prompt", text)))
        fputs(text, stdout);
    return true;
}

static void print_names(const char *heading, const json_t *names) {
    for (size_t i = 0; i < json_array_size(names); i++)
        printf("%s%s%s", i == 0 ? heading : ", ", json_string_value(json_array_get(names, i)),
               i + 1 == json_array_size(names) ? ".\n" : "");
}

bool run_init(Invocation *invocation, GError **error) {
    Rules rules;
    bool own_rules = option_given(invocation, OPTION_RULES);
    g_autoptr(json_t) report =
        invocation_rules(invocation, &rules, error)
            ? starter_write(invocation->arguments[0], &rules, own_rules, error)
            : NULL;
    if (!report || print_json(invocation, json_incref(report)))
        return report != NULL;
    g_autofree char *folder = shell_word(invocation->arguments[0]);
    g_autofree char *bot =
        own_rules ? g_strdup_printf("%s --rules %s/rules.json", folder, folder) : g_strdup(folder);
    print_names("Created ", json_object_get(report, "created"));
    print_names("Left as they were: ", json_object_get(report, "kept"));
    print_safely(stdout,
                 "\nGive AGENTS.md and your idea to a model, and save its answer as bot.py. Then:\n"
                 "  botarena check %s\n  botarena practice %s\nTo enter an arena, name the model "
                 "in bot.yaml, commit, push, and submit the URL.\n",
                 bot, bot);
    return true;
}

static void tell_round(const json_t *round) {
    print_safely(stderr, "round %d%s: %s", (int)row_integer(round, "round"),
                 json_object_get(round, "existing") ? " (the bot that was there)" : "",
                 row_text(round, "detail"));
    if (json_object_get(round, "score"))
        fprintf(stderr, " (%.0f%% of the points, HP margin %+.1f)",
                100 * row_number(round, "score"), row_number(round, "hp_margin"));
    fputc('\n', stderr);
}

static bool model_ever_answered(const json_t *rounds) {
    for (size_t i = 0; i < json_array_size(rounds); i++)
        if (!json_object_get(json_array_get(rounds, i), "existing") &&
            !g_str_equal(row_text(json_array_get(rounds, i), "outcome"), "failed"))
            return true;
    return false;
}

bool run_forge(Invocation *invocation, GError **error) {
    Rules rules;
    ForgePlan plan = {invocation->arguments[0],
                      option_text(invocation, OPTION_LLM, NULL),
                      option_text(invocation, OPTION_IDEA, NULL),
                      option_text(invocation, OPTION_MODEL, NULL),
                      (int)option_number(invocation, OPTION_ROUNDS, 3),
                      600,
                      &rules,
                      .tell = tell_round};
    if (!plan.command || !plan.idea)
        return fail(error, FAILURE_USAGE,
                    "give --llm COMMAND and --idea TEXT.\nexample: botarena %s",
                    invocation->command->example);
    if (!invocation_rules(invocation, &rules, error) ||
        !option_amount(invocation, OPTION_TIMEOUT, &plan.seconds, error))
        return false;
    g_autoptr(Lanes) lanes = invocation_lanes(invocation);
    plan.lanes = lanes;
    g_autoptr(Sandbox) sandbox = plan.sandbox = sandbox_open(invocation_sandbox(invocation), error);
    g_autoptr(json_t) report = sandbox ? forge_run(&plan, error) : NULL;
    if (!report)
        return false;
    int best = (int)row_integer(report, "best");
    if (!print_json(invocation, json_incref(report)) && best)
        print_safely(stdout, "%s/bot.py is the bot of round %d. Every round is in %s/forge.\n",
                     plan.folder, best, plan.folder);
    if (best && !plan.model)
        fputs("notice: no --model was given, so see that `llm` in bot.yaml is true\n", stderr);
    if (!model_ever_answered(json_object_get(report, "rounds")))
        return fail(error, FAILURE_HOST,
                    "the --llm command failed, or gave no answer. It must read a prompt on stdin, "
                    "and print "
                    "the answer");
    return best || fail(error, FAILURE_INPUT,
                        "no round gave a bot that passes check: see %s/forge, or try more --rounds",
                        plan.folder);
}
