#include "events/event.h"

#include "bots/examples.h"
#include "contest/standings.h"
#include "knockout.h"
#include "ledger/events.h"
#include "ledger/sources.h"
#include "support/text.h"

typedef struct {
    Ledger *ledger;
    Roster *roster;
    GPtrArray *trials;   /* one PlayedMatch for each distinct source */
    GHashTable *by_hash; /* maps a source hash to the index of its trial */
    GArray *entrants;
    int *entrant_of; /* for each trial, the index of its entrant plus one, or 0 */
} Admission;

/* Checks that each bot loads, by playing one tick against the idle bot. Bots with identical code
 * share one trial. */
static GPtrArray *try_loading(Lanes *lanes, const GPtrArray *bots, const Rules *brief,
                              const Bot *idle, GHashTable *by_hash, GError **error) {
    g_autofree MatchPlan *plans = g_new0(MatchPlan, bots->len + 1);
    guint count = 0;
    for (guint i = 0; i < bots->len; i++) {
        const Bot *bot = bots->pdata[i];
        if (!bot || g_hash_table_contains(by_hash, bot->source_hash))
            continue;
        g_hash_table_insert(by_hash, bot->source_hash, GUINT_TO_POINTER(count));
        plans[count++] = (MatchPlan){.bots = {bot, idle}, .rules = brief};
    }
    return lanes_play(lanes, &(Batch){.plans = plans, .count = count}, error);
}

static bool check_loads(const PlayedMatch *trial, const Bot *bot, Entry *entry,
                        GPtrArray *problems) {
    g_autoptr(GError) problem = NULL;
    PlayedMatch own = *trial; /* a copy, so that the message names this bot and not its twin */
    own.plan.bots[0] = bot;
    if (played_match_check_loaded(&own, 0, &problem))
        return true;
    entry_fail(entry, problem->message);
    texts_add(problems, "%s", problem->message);
    return false;
}

static void admit(Admission *admission, int index) {
    Roster *roster = admission->roster;
    Entry *entry = entry_at(roster->entries, index);
    const Bot *bot = roster->bots->pdata[index];
    guint code = GPOINTER_TO_UINT(g_hash_table_lookup(admission->by_hash, bot->source_hash));
    const PlayedMatch *trial = admission->trials->pdata[code];
    if (!check_loads(trial, bot, entry, roster->problems))
        return;
    if (admission->entrant_of[code]) {
        Entrant *first =
            &g_array_index(admission->entrants, Entrant, admission->entrant_of[code] - 1);
        identities_add(&first->twins, identity_copy(&entry->who));
        texts_add(roster->problems,
                  "%s has the same code as %s: they play as one, and each gets the result",
                  entry->who.label, first->who.label);
        return;
    }
    Entrant entrant = {.who = identity_copy(&entry->who),
                       .source = ledger_store_source(admission->ledger, bot),
                       .bot = g_steal_pointer(&roster->bots->pdata[index])};
    entrant.cost_us =
        MAX(ledger_source_cost(admission->ledger, entrant.source), trial->usage[0].own_us);
    admission->entrant_of[code] = (int)g_array_append_val(admission->entrants, entrant)->len;
}

static bool names_any_bot(const Roster *roster) {
    for (int i = 0; i < (int)roster->entries->len; i++) {
        const Entry *entry = entry_at(roster->entries, i);
        if (entry->who.source_hash || (entry->url && g_str_has_prefix(entry->url, "https://")))
            return true;
    }
    return false;
}

static bool check_enough(const Event *event, const Contest *contest, const Roster *roster,
                         GError **error) {
    if (event->format == EVENT_ENTRIES)
        return names_any_bot(roster) ||
               fail(error, roster->entries->len ? FAILURE_INPUT : FAILURE_USAGE,
                    "the roster names no bot");
    bool few_named = roster->entries->len + roster->problems->len < 2;
    return contest->entrants->len >= 2 ||
           (roster_check_whole(roster, error) &&
            fail(error, few_named ? FAILURE_USAGE : FAILURE_INPUT,
                 "an event needs at least two different bots that load"));
}

Contest *event_open(Event *event, Ledger *ledger, Lanes *lanes, Roster *roster, GError **error) {
    g_autoptr(Bot) idle = bot_from_example("idle");
    g_autoptr(GHashTable) by_hash = g_hash_table_new(g_str_hash, g_str_equal);
    Rules brief = event->rules;
    brief.max_ticks = 1;
    g_autoptr(GPtrArray) trials = try_loading(lanes, roster->bots, &brief, idle, by_hash, error);
    if (!trials)
        return NULL;
    g_autofree int *entrant_of = g_new0(int, trials->len + 1);
    Admission admission = {.ledger = ledger,
                           .roster = roster,
                           .trials = trials,
                           .by_hash = by_hash,
                           .entrants = entrants_new(),
                           .entrant_of = entrant_of};
    ledger_begin(ledger);
    ledger_store_rules(ledger, &event->rules);
    for (int i = 0; i < (int)roster->bots->len; i++)
        if (roster->bots->pdata[i])
            admit(&admission, i);
    event->entries = g_ptr_array_ref(roster->entries);
    g_autoptr(Contest) contest = contest_of_event(ledger, event, admission.entrants);
    return ledger_commit(ledger, error) && check_enough(event, contest, roster, error)
               ? g_steal_pointer(&contest)
               : NULL;
}

static void mark_played(const Event *event) {
    for (int i = 0; i < event->entrants; i++) {
        Entry *entry = entry_at(event->entries, i);
        const Standing *standing = event_standing(event, entry);
        if (standing && (entry->place || record_matches(&standing->record) > 0))
            entry->status = ENTRY_PLAYED;
        if (standing && event->format == EVENT_LEAGUE)
            entry->place = standing->rank;
    }
}

bool event_play(Event *event, Contest *contest, const TournamentPlan *plan,
                TournamentCounts *counts, GError **error) {
    *counts = (TournamentCounts){0};
    event->ties = g_array_new(FALSE, FALSE, sizeof(Tie));
    if ((event->format == EVENT_LEAGUE && !tournament_run(contest, plan, counts, error)) ||
        (event->format == EVENT_KNOCKOUT && !knockout_play(event, contest, plan, counts, error)))
        return false;
    event->standings =
        event->format == EVENT_ENTRIES ? standings_new() : standings_of_bots(contest);

    event->cross_table = standings_cross_table(contest, event->standings);
    event_index(event);
    if (event_champion(event))
        event_rank_by_ties(event);
    mark_played(event);
    return true;
}

static void save_matches(const Event *event, const Contest *contest) {
    for (guint i = 0; i < contest->pairings->len; i++)
        for (int side = 0; side < SIDES; side++) {
            const Pairing *pairing = contest_pairing(contest, i);
            MatchSearch search = {.rule_set = contest->rule_set,
                                  .revision = contest->rules.revision,
                                  .least_seed = event->first_seed,
                                  .most_seed = event->first_seed + event->seeds - 1};
            search.sources[side] = contest_entrant(contest, pairing->low)->source;
            search.sources[1 - side] = contest_entrant(contest, pairing->high)->source;
            ledger_add_event_matches(contest->ledger, event->id, &search);
        }
}

bool event_save(Event *event, const Contest *contest, GError **error) {
    ledger_begin(contest->ledger);
    event->id = ledger_add_event(contest->ledger, event);
    save_matches(event, contest);
    return ledger_commit(contest->ledger, error);
}
