#include "ladder/season.h"

#include "contest/models.h"
#include "contest/standings.h"
#include "engine/start.h"
#include "ledger/bots.h"
#include "ledger/seasons.h"
#include "support/text.h"

#include <stdlib.h>

static int compare_seeds(const void *a, const void *b) {
    return (*(const gint64 *)a > *(const gint64 *)b) - (*(const gint64 *)a < *(const gint64 *)b);
}

/* The seeds come from the system's entropy, so that no bot can be tuned to them beforehand. */
static GArray *draw_seeds(int count) {
    GArray *seeds = g_array_set_size(g_array_new(FALSE, TRUE, sizeof(gint64)), (guint)count);
    for (guint i = 1; i < seeds->len; i++) {
        arc4random_buf(&g_array_index(seeds, gint64, i), sizeof(gint64));
        g_array_index(seeds, gint64, i) &= SEED_MAX;
    }
    g_array_sort(seeds, compare_seeds);
    return seeds;
}

bool season_start(Ledger *ledger, const Rules *rules, int seeds, GError **error) {
    g_autoptr(GArray) list = draw_seeds(seeds);
    ledger_begin(ledger);
    ledger_add_season(ledger, rules, list);
    ledger_mark_season(ledger, true);
    return ledger_commit(ledger, error);
}

bool season_settle(Ledger *ledger, GError **error) {
    ledger_begin(ledger);
    ledger_mark_season(ledger, false);
    return ledger_commit(ledger, error);
}

bool season_rules(Ledger *ledger, Rules *rules, GError **error) {
    g_auto(Season) season = ledger_find_season(ledger, NEWEST_SEASON);
    *rules = season.rules;
    return ledger_ok(ledger, error);
}

bool season_ensure(Ledger *ledger, GPtrArray *notices, GError **error) {
    ledger_begin(ledger);
    g_auto(Season) season = ledger_find_season(ledger, NEWEST_SEASON);
    g_autoptr(GArray) seeds = season.id ? g_array_ref(season.seeds) : draw_seeds(STANDARD_SEEDS);
    bool outdated = season.id && season.engine_revision != season.rules.revision;
    /* Two bots entered by the same person are paired only while they have no other opponent. Drop
     * any such pairings that are no longer needed. */
    ledger_drop_related_pairings(ledger);
    if (!season.id || outdated)
        ledger_add_season(ledger, &season.rules, seeds);
    if (outdated)
        texts_add(notices,
                  "season %d begins, with the same rules and seeds, because the engine's revision "
                  "changed from %d to %d. The ratings start afresh, and the old matches stay",
                  (int)season.id + 1, season.engine_revision, season.rules.revision);
    return ledger_commit(ledger, error);
}

static void take_pairing(void *data, const PairingRow *row) {
    Contest *contest = data;
    int low = contest_find_entrant(contest, row->low),
        high = low < 0 ? -1 : contest_find_entrant(contest, row->high);
    if (high >= 0)
        contest_append(contest, (guint)low, (guint)high, row->outcomes, row->margin);
}

static Contest *load(Ledger *ledger, const Season *season, gint64 source, GError **error) {
    g_autoptr(Contest) contest = contest_new(
        ledger, season,
        season->ended_at ? ledger_past_entrants(ledger, season->id) : ledger_list_entrants(ledger));
    ledger_visit_pairings(ledger, contest->season, source, take_pairing, contest);
    return ledger_ok(ledger, error) ? g_steal_pointer(&contest) : NULL;
}

Contest *season_load(Ledger *ledger, gint64 source, GError **error) {
    g_auto(Season) season = ledger_find_season(ledger, NEWEST_SEASON);
    return load(ledger, &season, source, error);
}

bool season_check_number(Ledger *ledger, gint64 id, GError **error) {
    g_auto(Season) newest = ledger_find_season(ledger, NEWEST_SEASON);
    if (!ledger_ok(ledger, error))
        return false;
    if (id <= newest.id)
        return true;
    return newest.id ? fail(error, FAILURE_INPUT, "there is no season %d: the newest is %d",
                            (int)id, (int)newest.id)
                     : fail(error, FAILURE_INPUT, "there is no season %d: the ladder has not begun",
                            (int)id);
}

SeasonStandings *season_standings(Ledger *ledger, gint64 id, GError **error) {
    if (!season_check_number(ledger, id, error))
        return NULL;
    g_auto(Season) season = ledger_find_season(ledger, id);
    g_autoptr(Contest) ladder = load(ledger, &season, 0, error);
    if (!ladder)
        return NULL;
    SeasonStandings standings = {.season = season, .bots = standings_of_bots(ladder)};
    standings.season.seeds = g_array_ref(season.seeds);
    standings.models = models_of_ladder(ladder, standings.bots);
    return g_memdup2(&standings, sizeof standings);
}

void season_standings_free(SeasonStandings *standings) {
    season_clear(&standings->season);
    g_array_unref(standings->bots);
    g_array_unref(standings->models);
    g_free(standings);
}

bool season_note_tournament(const Contest *ladder, GError **error) {
    ledger_begin(ladder->ledger);
    ledger_mark_season(ladder->ledger, false);
    ledger_note_tournament(ladder->ledger, ladder->season);
    return ledger_commit(ladder->ledger, error);
}
