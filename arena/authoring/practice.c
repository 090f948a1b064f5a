#include "authoring/practice.h"

#include "bots/examples.h"
#include "engine/start.h"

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
    if (plan->avoids_repeats && index % SIDES == 1 &&
        g_str_equal(match.bots[0]->source_hash, match.bots[1]->source_hash))
        match.seed = (match.seed + plan->seeds) & SEED_MAX;
    return match;
}

typedef struct {
    const PracticePlan *plan;
    Scorecard *card;
    int first, each; /* the range of each opponent's matches to play */
    int started;
} Practice;

/* Hands out all the matches against one opponent before those against the next, so that the
 * opponent's outer sandbox can be reused. */
static bool next_match(void *context, MatchPlan *match) {
    Practice *practice = context;
    int opponent = practice->started / practice->each;
    if (opponent == (int)practice->plan->opponents->len)
        return false;
    *match =
        practice_match(practice->plan, opponent * practice->plan->seeds * SIDES + practice->first +
                                           practice->started++ % practice->each);
    return true;
}

void blame_the_call(GError **error) {
    if (error && *error && failure_of(*error) == FAILURE_INPUT)
        (*error)->code = FAILURE_USAGE;
}

static bool check_loaded(void *context, PlayedMatch *match, GError **error) {
    int side = (int)(match->plan.tag % SIDES);
    if (!played_match_check_loaded(match, side, error))
        return false;
    bool loaded = played_match_check_loaded(match, 1 - side, error);
    blame_the_call(error);
    return loaded;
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
    Scorecard *card = scorecard_new(plan->bot->name, names, plan->rules, plan->seeds);
    card->scale = plan->scale;
    return card;
}

bool practice_play_seeds(Lanes *lanes, const PracticePlan *plan, Scorecard *card, int first,
                         int count, GError **error) {
    Practice practice = {.plan = plan, .card = card, .first = first * SIDES, .each = count * SIDES};
    Work work = {.count = (gint64)plan->opponents->len * practice.each,
                 .next = next_match,
                 .digest = check_loaded,
                 .collect = collect_matches,
                 .context = &practice};
    return lanes_run(lanes, &work, error);
}

Scorecard *practice_play(Lanes *lanes, const PracticePlan *plan, GError **error) {
    g_autoptr(Scorecard) card = practice_card(plan);
    return practice_play_seeds(lanes, plan, card, 0, plan->seeds, error) ? g_steal_pointer(&card)
                                                                         : NULL;
}
