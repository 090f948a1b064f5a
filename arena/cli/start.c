/* The commands prompt, init and forge. */
#include "run.h"

#include "authoring/prompt.h"
#include "authoring/study.h"
#include "hosting/hosting.h"
#include "ladder/season.h"
#include "present/coach.h"

static bool are_standard(const Rules *rules) {
    Rules standard = rules_standard();
    return rules_equal(rules, &standard);
}

/* Uses the rules of this home's ladder, unless --rules is given. */
static bool choose_rules(Invocation *invocation, Rules *rules, GError **error) {
    if (option_given(invocation, OPTION_RULES))
        return invocation_rules(invocation, rules, error);
    Ledger *ledger = invocation_ledger(invocation, error);
    if (!ledger || !season_rules(ledger, rules, error))
        return fail_within(error, "give --rules, because this arena's rules cannot be read: ");
    if (!are_standard(rules))
        notice("these are the rules of this arena's season. For the standard ones, give --rules "
               "standard");
    return true;
}

bool run_prompt(Invocation *invocation, GError **error) {
    Rules rules;
    if (!choose_rules(invocation, &rules, error))
        return false;
    g_autofree char *text = prompt_text(&rules);
    if (!print_json(invocation, json_pack("{ss}", "prompt", text)))
        fputs(text, stdout);
    return true;
}

static bool init_arena(Invocation *invocation, GError **error) {
    Rules rules;
    g_auto(StarterFiles) files = {0};
    if (!invocation_rules(invocation, &rules, error) ||
        !hosting_write(invocation->arguments[0],
                       option_given(invocation, OPTION_RULES) ? &rules : NULL, &files, error))
        return false;
    if (!hosting_knows_releases())
        notice("this build does not know where botarena is released. In "
               ".github/workflows/arena.yml, set "
               "BOTARENA_REPOSITORY to the GitHub repository whose release v" BOTARENA_VERSION
               " has its package");
    if (print_json(invocation, starter_json(&files)))
        return true;
    print_starter(&files);
    puts("\nPush it to a public repository on GitHub, and follow its README.md.");
    return true;
}

bool run_init(Invocation *invocation, GError **error) {
    if (option_given(invocation, OPTION_ARENA))
        return init_arena(invocation, error);
    Rules rules;
    g_auto(StarterFiles) files = {0};
    if (!choose_rules(invocation, &rules, error))
        return false;
    bool own_rules = option_given(invocation, OPTION_RULES) || !are_standard(&rules);
    if (!starter_write(invocation->arguments[0], &rules, own_rules, &files, error))
        return false;
    if (print_json(invocation, starter_json(&files)))
        return true;
    g_autofree char *bot = shell_word(invocation->arguments[0]);
    print_starter(&files);
    print_safely(stdout,
                 "\nGive AGENTS.md and your idea to a model, and save its answer as bot.py. Then:\n"
                 "  botarena check %s\n  botarena practice %s\nTo enter an arena, name the model "
                 "in bot.yaml, commit, push, and submit the URL.\n",
                 bot, bot);
    return true;
}

static bool forge_one(Invocation *invocation, const ForgePlan *plan, GError **error) {
    g_autoptr(ForgeReport) report = forge_run(plan, error);
    if (!report)
        return false;
    int best = report->best ? report->best->number : 0;
    if (!print_json(invocation, forge_json(report)) && best)
        print_safely(stdout, "%s/bot.py is the bot of round %d. Every round is in %s/forge.\n",
                     plan->folder, best, plan->folder);
    if (!forge_had_an_answer(report))
        return fail(error, FAILURE_HOST,
                    "the --llm command failed, or gave no answer. It must read a prompt on stdin, "
                    "and print the answer");
    return best || fail(error, FAILURE_INPUT,
                        "no round gave a bot that passes check: see %s/forge, or try more --rounds",
                        plan->folder);
}

/* Existing samples that have no .study.json come from a release whose practice seeds began at 0. */
static gint64 usual_first_seed(const char *folder) {
    Training training;
    if (!samples_have_begun(folder))
        return STUDY_FIRST_SEED;
    if (study_training(folder, &training))
        return training.first_seed;
    notice("the samples in %s have no record of their conditions, so this command's are assumed",
           folder);
    return 0;
}

static bool forge_several(Invocation *invocation, ForgePlan *plan, GError **error) {
    plan->practice.first_seed =
        option_number(invocation, OPTION_SEED, usual_first_seed(plan->folder));
    g_autoptr(GArray) samples = samples_new();
    bool whole = samples_forge(plan, (int)option_number(invocation, OPTION_SAMPLES, 1),
                               print_sample_began, samples, error);
    if (samples->len > 0 && !print_json(invocation, samples_json(plan, samples)))
        print_samples(samples);
    return whole;
}

bool run_forge(Invocation *invocation, GError **error) {
    Rules rules;
    ForgePlan plan = {.folder = invocation->arguments[0],
                      .command = option_text(invocation, OPTION_LLM, NULL),
                      .idea = option_text(invocation, OPTION_IDEA, NULL),
                      .model = option_text(invocation, OPTION_MODEL, NULL),
                      .rounds = (int)option_number(invocation, OPTION_ROUNDS, 3),
                      .seconds = 600,
                      .round_ended = print_round};
    if (!plan.command || !plan.idea)
        return fail(error, FAILURE_USAGE,
                    "give --llm COMMAND and --idea TEXT.\nexample: botarena %s",
                    invocation->command->example);
    g_autoptr(GPtrArray) opponents =
        invocation_practice(invocation, FORGE_SEEDS, &rules, &plan.practice, error);
    if (!opponents || !option_amount(invocation, OPTION_TIMEOUT, &plan.seconds, error))
        return false;
    g_autoptr(Lanes) lanes = invocation_lanes(invocation);
    plan.lanes = lanes;
    g_autoptr(Sandbox) sandbox = plan.sandbox = sandbox_open(invocation_sandbox(invocation), error);
    bool made = sandbox &&
                (option_given(invocation, OPTION_SAMPLES) ? forge_several(invocation, &plan, error)
                                                          : forge_one(invocation, &plan, error));
    if (made && !plan.model)
        notice("no --model was given, so see that `llm` in bot.yaml is true");
    return made;
}
