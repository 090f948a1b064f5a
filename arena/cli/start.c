/* prompt, init and forge. */
#include "run.h"

#include "coach/prompt.h"
#include "present/coach.h"

bool run_prompt(Invocation *invocation, GError **error) {
    Rules rules;
    if (!invocation_rules(invocation, &rules, error))
        return false;
    g_autofree char *text = prompt_text(&rules);
    if (!print_json(invocation, json_pack("{ss}", "prompt", text)))
        fputs(text, stdout);
    return true;
}

bool run_init(Invocation *invocation, GError **error) {
    Rules rules;
    bool own_rules = option_given(invocation, OPTION_RULES);
    g_auto(StarterFiles) files = {0};
    if (!invocation_rules(invocation, &rules, error) ||
        !starter_write(invocation->arguments[0], &rules, own_rules, &files, error))
        return false;
    if (print_json(invocation, starter_json(&files)))
        return true;
    g_autofree char *folder = shell_word(invocation->arguments[0]);
    g_autofree char *bot =
        own_rules ? g_strdup_printf("%s --rules %s/rules.json", folder, folder) : g_strdup(folder);
    print_starter(&files);
    print_safely(stdout,
                 "\nGive AGENTS.md and your idea to a model, and save its answer as bot.py. Then:\n"
                 "  botarena check %s\n  botarena practice %s\nTo enter an arena, name the model "
                 "in bot.yaml, commit, push, and submit the URL.\n",
                 bot, bot);
    return true;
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
                      .round_ended = print_round};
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
    g_autoptr(ForgeReport) report = sandbox ? forge_run(&plan, error) : NULL;
    if (!report)
        return false;
    int best = report->best ? report->best->number : 0;
    if (!print_json(invocation, forge_json(report)) && best)
        print_safely(stdout, "%s/bot.py is the bot of round %d. Every round is in %s/forge.\n",
                     plan.folder, best, plan.folder);
    if (best && !plan.model)
        fputs("notice: no --model was given, so see that `llm` in bot.yaml is true\n", stderr);
    if (!forge_had_an_answer(report))
        return fail(error, FAILURE_HOST,
                    "the --llm command failed, or gave no answer. It must read a prompt on stdin, "
                    "and print "
                    "the answer");
    return best || fail(error, FAILURE_INPUT,
                        "no round gave a bot that passes check: see %s/forge, or try more --rounds",
                        plan.folder);
}
