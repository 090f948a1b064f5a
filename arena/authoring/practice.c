#include "authoring/practice.h"

#include "bots/examples.h"

GPtrArray *practice_partners(void) {
    g_autoptr(GPtrArray) names = example_names();
    GPtrArray *bots = bot_list_new();
    for (guint i = 0; i < names->len; i++)
        g_ptr_array_add(bots, bot_from_example(names->pdata[i]));
    return bots;
}

MatchPlan practice_match(const PracticePlan *plan, int index) {
    MatchPlan match = {
        .rules = plan->rules, .seed = plan->first_seed + index / SIDES % plan->seeds, .tag = index};
    match.bots[index % SIDES] = plan->bot;
    match.bots[1 - index % SIDES] = plan->opponents->pdata[index / SIDES / plan->seeds];
    return match;
}

typedef struct {
    const PracticePlan *plan;
    Scorecard *card;
    int started;
} Practice;

/* One opponent at a time, so that the opponent's outer sandbox can be reused. */
static bool next_match(void *context, MatchPlan *match) {
    Practice *practice = context;
    if (practice->started == practice->card->count)
        return false;
    *match = practice_match(practice->plan, practice->started++);
    return true;
}

static bool check_loaded(void *context, PlayedMatch *match, GError **error) {
    return played_match_check_loaded(match, 0, error) && played_match_check_loaded(match, 1, error);
}

static bool collect_matches(void *context, GPtrArray *matches, GError **error) {
    const Practice *practice = context;
    for (guint i = 0; i < matches->len; i++) {
        PlayedMatch *match = matches->pdata[i];
        scorecard_score(practice->card, (int)match->plan.tag, &match->result);
        scorecard_study(practice->card, (int)match->plan.tag, &match->replay);
    }
    return true;
}

Scorecard *practice_card(const PracticePlan *plan) {
    char **names = NULL;
    for (guint i = 0; i < plan->opponents->len; i++)
        arrput(names, g_strdup(((const Bot *)plan->opponents->pdata[i])->name));
    return scorecard_new(plan->bot->name, names, plan->rules, plan->seeds);
}

Scorecard *practice_play(Lanes *lanes, const PracticePlan *plan, GError **error) {
    g_autoptr(Scorecard) card = practice_card(plan);
    Work work = {.count = card->count,
                 .next = next_match,
                 .digest = check_loaded,
                 .collect = collect_matches,
                 .context = &(Practice){.plan = plan, .card = card}};
    return lanes_run(lanes, &work, error) ? g_steal_pointer(&card) : NULL;
}
