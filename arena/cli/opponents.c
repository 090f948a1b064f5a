/* Reads --against. */
#include "cli/invocation.h"

#include "bots/examples.h"
#include "bots/local.h"

static bool is_word(const char *given, const char *word) {
    return g_str_equal(given, word) && !g_file_test(word, G_FILE_TEST_EXISTS);
}

static bool add_scale(Invocation *invocation, GPtrArray *words, const Rules *rules,
                      GError **error) {
    ScaleFolder **scale = &invocation->opposing_scale;
    if (!*scale && !(*scale = scale_for_rules(rules, error)))
        return false;
    for (guint i = 0; i < (*scale)->bots->len; i++)
        texts_add(words, EXAMPLE_SCHEME "%s", (*scale)->scale.steps[i].name);
    return true;
}

/* Adds the opponents that one value of --against names. A folder with no bot.py of its own means
 * all the bots inside it, and the word `rivals` means the strong built-in bots. */
static bool add_opponents(GPtrArray *words, const char *word, const Rules *rules, GError **error) {
    bool rivals = is_word(word, "rivals");
    GPtrArray *several = rivals ? rival_names(rules) : bots_in_folder(word);
    if (several->len == 0 && !rivals)
        texts_add(several, "%s", word);
    bool any = several->len > 0;
    g_ptr_array_extend_and_steal(words, several);
    return any ||
           fail(error, FAILURE_USAGE, "there are rivals only for --rules hill and --rules brawl");
}

GPtrArray *invocation_opponents(Invocation *invocation, const Rules *rules, GError **error) {
    char **named = invocation->values[OPTION_AGAINST];
    g_autoptr(GPtrArray) words = texts_new(), examples = named ? texts_new() : example_names();
    /* Write "example:NAME" if a local folder has the same name as an example, because the bare name
     * would select the folder. */
    for (guint i = 0; i < examples->len; i++)
        texts_add(words, "%s%s",
                  g_file_test(examples->pdata[i], G_FILE_TEST_IS_DIR) ? EXAMPLE_SCHEME : "",
                  (char *)examples->pdata[i]);
    for (; named && *named; named++)
        if (is_word(*named, SCALE_WORD) ? !add_scale(invocation, words, rules, error)
                                        : !add_opponents(words, *named, rules, error))
            return NULL;
    return g_steal_pointer(&words);
}

static GPtrArray *read_opponents(Invocation *invocation, PracticePlan *plan, GError **error) {
    if (!option_given(invocation, OPTION_AGAINST))
        return practice_partners();
    g_autoptr(GPtrArray) words = invocation_opponents(invocation, plan->rules, error),
                         opponents = words ? bot_list_new() : NULL;
    const ScaleFolder *scale = invocation->opposing_scale;
    if (words && scale && words->len == scale->bots->len) {
        plan->scale = &scale->scale;
        return g_ptr_array_ref(scale->bots);
    }
    for (guint i = 0; words && i < words->len; i++) {
        Bot *bot = invocation_bot(invocation, words->pdata[i], error);
        if (!bot) {
            blame_the_call(error);
            return NULL;
        }
        g_ptr_array_add(opponents, bot);
    }
    return g_steal_pointer(&opponents);
}

GPtrArray *invocation_practice(Invocation *invocation, int standard_seeds, const Rules *rules,
                               PracticePlan *plan, GError **error) {
    *plan = (PracticePlan){.rules = rules,
                           .first_seed = option_number(invocation, OPTION_SEED, 0),
                           .seeds = (int)option_number(invocation, OPTION_SEEDS, standard_seeds)};
    GPtrArray *opponents = check_seed_range(invocation, standard_seeds, error)
                               ? read_opponents(invocation, plan, error)
                               : NULL;
    plan->opponents = opponents;
    return opponents;
}
