#include "authoring/practice.h"

#include "bots/examples.h"
#include <string.h>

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

static bool is_out_of_time(Practice *practice) {
    const PracticeHost *host = practice->plan.host;
    if (!host)
        return false;
    gint64 own_ms = g_atomic_int_get(&practice->own_ms) + g_atomic_int_get(&practice->opponents_ms);
    for (int index = 0; index < practice->card->count; index++)
        own_ms += g_atomic_int_get(&practice->expected_ms[index]);
    return g_get_monotonic_time() >= host->deadline || own_ms >= host->most_own_us / 1000;
}

/* One opponent at a time, so that its wall lasts. But a host may cut a practice short, so there
 * every opponent comes once before any twice. */
static bool next_match(void *context, MatchPlan *match) {
    Practice *practice = context;
    const PracticePlan *plan = &practice->plan;
    while (practice->handed_out < practice->card->count && !is_out_of_time(practice)) {
        int turn = practice->handed_out++, opponents = (int)plan->opponents->len;
        *match = practice_match(
            plan, plan->host ? turn % opponents * plan->seeds * SIDES + turn / opponents : turn);
        if (!practice->card->scores[match->tag].played)
            return true;
    }
    return false;
}

static void count_time(Practice *practice, const PlayedMatch *match) {
    gint64 index = match->plan.tag;
    g_atomic_int_add(&practice->own_ms, (int)(match->usage[index % SIDES].own_us / 1000));
    g_atomic_int_add(&practice->opponents_ms, (int)(match->usage[1 - index % SIDES].own_us / 1000));
    g_atomic_int_set(&practice->expected_ms[index], 0);
}

static bool note_slow(void *context, const SlowMatch *slow, GError **error) {
    Practice *practice = context;
    const SlowListener *listener = practice->plan.host->listener;
    g_atomic_int_set(&practice->expected_ms[slow->plan.tag],
                     (int)((slow->expected_us[0] + slow->expected_us[1]) / 1000));
    return listener->note_slow(listener->context, slow, error);
}

static bool digest_match(void *context, PlayedMatch *match, GError **error) {
    Practice *practice = context;
    const PracticeHost *host = practice->plan.host;
    if (!host)
        return played_match_check_loaded(match, 0, error) &&
               played_match_check_loaded(match, 1, error);
    count_time(practice, match);
    return host->played(host->context, match, error);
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

/* A slow match often ends sooner than it was heading for, which leaves time for more. */
bool practice_continue(Lanes *lanes, Practice *practice, GError **error) {
    const PracticeHost *host = practice->plan.host;
    Work work = {practice->card->count, 0, next_match, digest_match, collect_matches, practice};
    if (!host)
        return lanes_run(lanes, &work, error);
    g_autofree int *expected_ms = practice->expected_ms = g_new0(int, practice->card->count);
    work.deadline = host->deadline;
    work.speed = host->speed;
    work.note_slow = note_slow;
    work.abandons = true;
    bool sound = true;
    while (sound && practice->handed_out < practice->card->count && !is_out_of_time(practice)) {
        sound = lanes_run(lanes, &work, error);
        sound = lanes_finish(lanes, &work, sound ? error : NULL) && sound;
        memset(expected_ms, 0, (size_t)practice->card->count * sizeof(int));
    }
    return sound;
}

Scorecard *practice_play(Lanes *lanes, const PracticePlan *plan, GError **error) {
    g_autoptr(Scorecard) card = practice_card(plan);
    return practice_continue(lanes, &(Practice){*plan, card}, error) ? g_steal_pointer(&card)
                                                                     : NULL;
}
