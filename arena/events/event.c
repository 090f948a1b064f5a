#include "events/event.h"

#include "bots/examples.h"
#include "contest/standings.h"
#include "ledger/events.h"
#include "ledger/sources.h"
#include "support/text.h"

/* One tick each, against a bot that costs nothing. */
static GPtrArray *try_loading(Lanes *lanes, const GPtrArray *bots, const Rules *rules,
                              const Bot *idle, GError **error) {
    g_autofree MatchPlan *plans = g_new0(MatchPlan, bots->len + 1);
    for (guint i = 0; i < bots->len; i++)
        plans[i] = (MatchPlan){{bots->pdata[i], idle}, rules};
    return lanes_play(lanes, &(Batch){plans, bots->len}, error);
}

/* Before any is tried, so that a class of copies costs one trial. */
static void drop_twins(GPtrArray *bots, GPtrArray *problems) {
    g_autoptr(GHashTable) by_hash = g_hash_table_new(g_str_hash, g_str_equal);
    guint kept = 0;
    for (guint i = 0; i < bots->len; i++) {
        Bot *bot = g_steal_pointer(&bots->pdata[i]);
        const Bot *twin = g_hash_table_lookup(by_hash, bot->source_hash);
        if (!twin) {
            g_hash_table_insert(by_hash, bot->source_hash, bots->pdata[kept++] = bot);
            continue;
        }
        texts_add(problems, "%s (%s) has the same code as %s (%s): they play as one", bot->name,
                  bot->origin, twin->name, twin->origin);
        bot_free(bot);
    }
    g_ptr_array_set_size(bots, (int)kept);
}

static bool admit(const PlayedMatch *trial, GPtrArray *problems) {
    g_autoptr(GError) problem = NULL;
    if (played_match_check_loaded(trial, 0, &problem))
        return true;
    texts_add(problems, "%s", problem->message);
    return false;
}

static int compare_sources(const void *a, const void *b) {
    return ((const Entrant *)a)->source < ((const Entrant *)b)->source ? -1 : 1;
}

/* Namesakes are told apart by their ids, or by where they came from. */
static void name_entrants(GArray *entrants) {
    g_autoptr(GHashTable) uses = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < entrants->len; i++) {
        char *name = g_array_index(entrants, Entrant, i).bot->name;
        g_hash_table_insert(uses, name,
                            GINT_TO_POINTER(GPOINTER_TO_INT(g_hash_table_lookup(uses, name)) + 1));
    }
    for (guint i = 0; i < entrants->len; i++) {
        Entrant *entrant = &g_array_index(entrants, Entrant, i);
        const Bot *bot = entrant->bot;
        bool shared = GPOINTER_TO_INT(g_hash_table_lookup(uses, bot->name)) > 1;
        g_autofree char *label = !shared
                                     ? g_strdup(bot->name)
                                     : g_strdup_printf(bot->id ? "%s #%s" : "%s (%s)", bot->name,
                                                       bot->id ? bot->id : bot->origin);
        entrant->who =
            identity_copy(&(Identity){bot->id, bot->name, label, bot->llm, bot->source_hash});
    }
}

static bool check_enough(const Contest *contest, const Roster *roster, GError **error) {
    bool few_named = roster->bots->len + roster->problems->len < 2;
    return contest->entrants->len >= 2 ||
           (roster_check_whole(roster, error) &&
            fail(error, few_named ? FAILURE_USAGE : FAILURE_INPUT,
                 "an event needs at least two different bots that load"));
}

Contest *event_open(Ledger *ledger, Lanes *lanes, Roster *roster, const EventPlan *plan,
                    GError **error) {
    GPtrArray *bots = roster->bots, *problems = roster->problems;
    g_auto(Season)
        terms = {.rules = *plan->rules, .seeds = g_array_new(FALSE, FALSE, sizeof(gint64))};
    drop_twins(bots, problems);
    g_autoptr(Bot) idle = bot_from_example("idle");
    Rules brief = *plan->rules;
    brief.max_ticks = 1;
    g_autoptr(GPtrArray) trials = try_loading(lanes, bots, &brief, idle, error);
    if (!trials)
        return NULL;
    for (gint64 seed = plan->first_seed; seed < plan->first_seed + plan->seeds; seed++)
        g_array_append_val(terms.seeds, seed);
    GArray *entrants = entrants_new();
    ledger_begin(ledger);
    terms.rule_set = ledger_store_rules(ledger, plan->rules);
    for (guint i = 0; i < bots->len; i++) {
        const PlayedMatch *trial = trials->pdata[i];
        if (!admit(trial, problems))
            continue;
        Entrant entrant = {.source = ledger_store_source(ledger, bots->pdata[i]),
                           .bot = g_steal_pointer(&bots->pdata[i])};
        entrant.cost_us = MAX(ledger_source_cost(ledger, entrant.source), trial->usage[0].own_us);
        g_array_append_val(entrants, entrant);
    }
    g_array_sort(entrants, compare_sources);
    name_entrants(entrants);
    g_autoptr(Contest) contest = contest_new(ledger, &terms, entrants);
    return ledger_commit(ledger, error) && check_enough(contest, roster, error)
               ? g_steal_pointer(&contest)
               : NULL;
}

static void save_matches(const Contest *contest, gint64 event) {
    const GArray *seeds = contest->seeds;
    for (guint i = 0; i < contest->pairings->len; i++)
        for (int side = 0; side < SIDES; side++) {
            const Pairing *pairing = contest_pairing(contest, i);
            MatchSearch search = {.rule_set = contest->rule_set,
                                  .revision = contest->rules.revision,
                                  .least_seed = g_array_index(seeds, gint64, 0),
                                  .most_seed = g_array_index(seeds, gint64, seeds->len - 1)};
            search.sources[side] = contest_entrant(contest, pairing->low)->source;
            search.sources[1 - side] = contest_entrant(contest, pairing->high)->source;
            ledger_add_event_matches(contest->ledger, event, &search);
        }
}

bool event_save(const Contest *contest, const char *name, GArray *standings, GError **error) {
    g_auto(CrossTable) cross_table = standings_cross_table(contest, standings);
    Event event = {.name = (char *)name,
                   .rules = contest->rules,
                   .first_seed = g_array_index(contest->seeds, gint64, 0),
                   .seeds = (int)contest->seeds->len,
                   .standings = standings,
                   .cross_table = cross_table};
    ledger_begin(contest->ledger);
    gint64 id = ledger_add_event(contest->ledger, &event);
    if (id)
        save_matches(contest, id);
    return ledger_commit(contest->ledger, error);
}
