#include "contest/saved.h"

#include "contest/models.h"
#include "ledger/events.h"
#include "ledger/sources.h"

#include <math.h>

static void count_match(Contest *contest, const EventMatch *match, gint64 first_seed) {
    int a = contest_find_entrant(contest, match->sources[0]),
        b = contest_find_entrant(contest, match->sources[1]);
    int low_side = a > b;
    gint64 slot = (match->seed - first_seed) * SIDES + low_side;
    if (a < 0 || b < 0 || a == b || slot < 0 || slot >= contest_slots(contest))
        return;
    Pairing *pairing = contest_pairing(contest, contest_pair(contest, (guint)a, (guint)b));
    const Result *result = &match->result;
    contest_outcomes(contest, pairing)[slot] = contest_letter(result->winner, low_side);
    pairing->margin += llround(1000 * result_margin(result, low_side));
}

/* Returns one standing for each distinct source. A knockout's own standings cannot be used as they
 * are, because they list twins (entries with identical code) separately. */
static GArray *standings_by_code(const Event *event) {
    GArray *standings = standings_new();
    g_autofree int *rows = g_new0(int, event->entrants + 1);
    for (int i = 0; i < event->entrants; i++) {
        const Entry *entry = entry_at(event->entries, i);
        if (entry->standing == NOBODY)
            continue;
        int first = event_entry_with(event, entry->who.source_hash);
        if (first != i) {
            identities_add(&standing_at(standings, (guint)rows[first])->twins,
                           identity_copy(&entry->who));
            continue;
        }
        Standing standing = *event_standing(event, entry);
        standing.who = identity_copy(&entry->who);
        standing.twins = NULL;
        rows[i] = (int)g_array_append_val(standings, standing)->len - 1;
    }
    return standings;
}

static Contest *load_contest(Ledger *ledger, const Event *event, const GArray *standings) {
    GArray *entrants = entrants_new();
    for (guint i = 0; i < standings->len; i++) {
        const Identity *who = &standing_at(standings, i)->who;
        Entrant entrant = {.who = identity_copy(who),
                           .source = ledger_find_source(ledger, who->source_hash)};
        g_array_append_val(entrants, entrant);
    }
    Contest *contest = contest_of_event(ledger, event, entrants);
    g_autoptr(GPtrArray) matches = ledger_event_matches(ledger, event->id, 0);
    for (guint i = 0; i < matches->len; i++)
        count_match(contest, matches->pdata[i], event->first_seed);
    return contest;
}

GArray *saved_event_models(Ledger *ledger, const Event *event) {
    g_autoptr(GArray) standings = standings_by_code(event);
    g_autoptr(Contest) contest = load_contest(ledger, event, standings);
    g_autoptr(GPtrArray) unloaded = g_ptr_array_new();
    for (int i = 0; event->standings->len > 0 && i < event->entrants; i++)
        if (entry_at(event->entries, i)->status == ENTRY_FAILED)
            g_ptr_array_add(unloaded, entry_at(event->entries, i)->who.llm);
    return models_of_event(contest, standings, unloaded);
}
