/* Implements `prompt` and `init`. */
#include "run.h"

#include "authoring/prompt.h"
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
    puts("\nPush it to a public repository on GitHub, and follow its README.md.\n\n"
         "GitHub's terms allow its runners only for building, testing and publishing a "
         "repository's\n"
         "own project, and only with a proportionate load. GitHub may suspend an account that goes "
         "further.\n"
         "So this arena plays 20 minutes a night, and a public or busy arena needs `botarena "
         "serve`.");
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
                 "  botarena check %s\n  botarena practice %s\n  botarena rate %s\nTo enter an "
                 "arena, name the model "
                 "in bot.yaml, commit, push, and submit the URL.\n",
                 bot, bot, bot);
    return true;
}
