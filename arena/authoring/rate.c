#include "authoring/rate.h"

#include "authoring/practice.h"
#include "bots/examples.h"

const char *const RATE_STATUS_NAMES[] = {[RATED] = "ok",
                                         [RATED_OVER_BUDGET] = "over_budget",
                                         [UNRATED_BROKEN] = "broken",
                                         [UNRATED_MISSING] = "missing"};

typedef struct {
    const RatePlan *plan;
    GPtrArray *bots;
    int each; /* matches for each bot */
    gint64 taken;
    /* Each match's reward, indexed by the match's tag. The rewards are summed in this order, so
     * that the sum does not depend on which match finished first. */
    double *rewards;
} Rating;

static void rated_bot_free(void *data) {
    RatedBot *rated = data;
    g_clear_pointer(&rated->bot, bot_free);
    g_free(rated->name);
    g_free(rated->reason);
    g_free(rated->records);
    g_free(rated);
}

GPtrArray *rated_bots_new(void) {
    return g_ptr_array_new_with_free_func(rated_bot_free);
}

RatedBot *unrated_bot_new(const char *name, RateStatus status, const char *reason) {
    RatedBot rated = {.name = g_strdup(name), .status = status, .reason = g_strdup(reason)};
    return g_memdup2(&rated, sizeof rated);
}

RatedBot *rated_bot_new(Bot *bot) {
    RatedBot *rated = unrated_bot_new(bot->name, RATED, NULL);
    rated->bot = bot;
    rated->copy_of = built_in_with_hash(bot->source_hash);
    return rated;
}

static RatedBot *bot_of(const Rating *rating, gint64 tag) {
    return rating->bots->pdata[tag / rating->each];
}

/* Hands out all of one bot's matches before the next bot's, so that outer sandboxes can be reused.
 * Each bot meets its opponents one by one, weakest first. */
static bool next_match(void *context, MatchPlan *match) {
    Rating *rating = context;
    const RatePlan *plan = rating->plan;
    gint64 count = (gint64)rating->bots->len * rating->each;
    while (rating->taken < count && bot_of(rating, rating->taken)->budget_us <= 0)
        rating->taken++;
    if (rating->taken == count)
        return false;
    RatedBot *rated = bot_of(rating, rating->taken);
    *match = practice_match(&(PracticePlan){.bot = rated->bot,
                                            .opponents = plan->scale->bots,
                                            .rules = &plan->scale->rules,
                                            .first_seed = plan->first_seed,
                                            .seeds = plan->seeds},
                            (int)(rating->taken % rating->each));
    match->counts = true;
    match->budgets[rating->taken % SIDES] = &rated->budget_us;
    match->tag = rating->taken++;
    return true;
}

/* Frees the match's replay, unless the rated bot failed to load. In that case the replay is kept to
 * supply the reason, and the bot plays no more matches. */
static bool digest_match(void *context, PlayedMatch *match, GError **error) {
    int side = (int)(match->plan.tag % SIDES);
    g_autoptr(GError) problem = NULL;
    if (!played_match_check_loaded(match, 1 - side, &problem))
        return fail(error, FAILURE_HOST, "the scale cannot be played here: %s", problem->message);
    if (played_match_check_loaded(match, side, NULL))
        g_clear_pointer(&match->replay, replay_free);
    else
        bot_of(context, match->plan.tag)->budget_us = 0;
    return true;
}

static void score_match(const Rating *rating, const PlayedMatch *match) {
    gint64 tag = match->plan.tag;
    int side = (int)(tag % SIDES);
    RatedBot *rated = bot_of(rating, tag);
    g_autoptr(GError) problem = NULL;
    if (match->replay && !rated->reason && !played_match_check_loaded(match, side, &problem)) {
        rated->status = UNRATED_BROKEN;
        rated->reason = g_strndup(problem->message, strcspn(problem->message, "\n"));
    }
    Record *record = &rated->records[tag % rating->each / SIDES / rating->plan->seeds];
    /* A forfeit is a loss even if the opponent forfeits on the same tick. */
    bool drew = match->result.winner == WINNER_DRAW && match->result.reason != REASON_FORFEIT;
    ++*(drew                                ? &record->draws
        : (int)match->result.winner == side ? &record->wins
                                            : &record->losses);
    rating->rewards[tag] = match_reward(&rating->plan->scale->rules, &match->result, side);
}

static bool collect_matches(void *context, GPtrArray *matches, GError **error) {
    for (guint i = 0; i < matches->len; i++)
        score_match(context, matches->pdata[i]);
    return true;
}

static void prepare(const RatePlan *plan, RatedBot *rated) {
    const GPtrArray *opponents = plan->scale->bots;
    rated->records = g_new0(Record, opponents->len);
    rated->budget_us =
        rated->bot ? (gint64)MAX(MIN(plan->budget_seconds, 1e9) * G_USEC_PER_SEC, 1) : 0;
    for (guint i = 0; rated->bot && !rated->copy_of && i < opponents->len; i++)
        if (g_str_equal(((Bot *)opponents->pdata[i])->source_hash, rated->bot->source_hash))
            rated->copy_of = ((Bot *)opponents->pdata[i])->name;
}

static void conclude(const Rating *rating, guint index) {
    const RatePlan *plan = rating->plan;
    RatedBot *rated = rating->bots->pdata[index];
    gint64 unplayed = 0;
    for (Record *record = rated->records; record < rated->records + plan->scale->bots->len;
         record++) {
        gint64 missing = (gint64)plan->seeds * SIDES - record_matches(record);
        record->losses += missing;
        unplayed += missing;
        if (rated->status != RATED)
            *record = (Record){0};
    }
    if (rated->status != RATED)
        return;
    for (int i = 0; i < rating->each; i++)
        rated->score += rating->rewards[(gsize)index * rating->each + i] / rating->each;
    if (unplayed == 0)
        return;
    rated->status = RATED_OVER_BUDGET;
    rated->reason =
        g_strdup_printf("it used up its budget of %g s, so %d of its %d matches count as lost",
                        plan->budget_seconds, (int)unplayed, rating->each);
}

bool rate_bots(Lanes *lanes, const RatePlan *plan, GPtrArray *bots, GError **error) {
    int each = (int)plan->scale->bots->len * plan->seeds * SIDES;
    g_autofree double *rewards = g_new0(double, (gsize)bots->len *each);
    Rating rating = {.plan = plan, .bots = bots, .each = each, .rewards = rewards};
    for (guint i = 0; i < bots->len; i++)
        prepare(plan, bots->pdata[i]);
    Work work = {.count = (gint64)bots->len * each,
                 .next = next_match,
                 .digest = digest_match,
                 .collect = collect_matches,
                 .context = &rating};
    if (!lanes_run(lanes, &work, error))
        return false;
    for (guint i = 0; i < bots->len; i++)
        conclude(&rating, i);
    return true;
}
