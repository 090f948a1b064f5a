#include "ladder/season.h"

#include "engine/start.h"
#include "ledger/bots.h"
#include "support/print.h"

#include <stdlib.h>
#include <string.h>

static int compare_seeds(const void *a, const void *b) {
    return (*(const gint64 *)a > *(const gint64 *)b) - (*(const gint64 *)a < *(const gint64 *)b);
}

/* From the system's entropy, so that no bot can be tuned to them beforehand. */
static json_t *draw_seeds(int count) {
    g_autofree gint64 *seeds = g_new0(gint64, count);
    arc4random_buf(seeds + 1, (size_t)(count - 1) * sizeof *seeds);
    for (int i = 0; i < count; i++)
        seeds[i] &= SEED_MAX;
    qsort(seeds, (size_t)count, sizeof *seeds, compare_seeds);
    json_t *list = json_array();
    for (int i = 0; i < count; i++)
        json_array_append_new(list, json_integer(seeds[i]));
    return list;
}

bool season_start(Ledger *ledger, const Rules *rules, int seeds, GError **error) {
    g_autoptr(json_t) list = draw_seeds(seeds);
    ledger_begin(ledger);
    ledger_add_season(ledger, rules, list);
    return ledger_commit(ledger, error);
}

static bool rules_of(const json_t *season, Rules *rules, GError **error) {
    *rules = rules_standard();
    const char *text = row_text(season, "rules");
    return !season || rules_parse(text, strlen(text), rules, error) ||
           fail_within(error, "the season's rules, line ");
}

bool season_rules(Ledger *ledger, Rules *rules, GError **error) {
    g_autoptr(json_t) season = ledger_newest_season(ledger);
    return ledger_ok(ledger, error) && rules_of(season, rules, error);
}

bool season_ensure(Ledger *ledger, GError **error) {
    ledger_begin(ledger);
    g_autoptr(json_t) season = ledger_newest_season(ledger);
    Rules rules;
    if (rules_of(season, &rules, NULL) &&
        row_integer(season, "engine_revision") != rules.revision) {
        g_autoptr(json_t) seeds =
            season ? json_loads(row_text(season, "seeds"), 0, NULL) : draw_seeds(STANDARD_SEEDS);
        ledger_add_season(ledger, &rules, seeds);
        if (season)
            notice("season %d begins, with the same rules and seeds, because the engine's revision "
                   "changed from %d to %d. The ratings start afresh, and the old matches stay",
                   (int)row_integer(season, "id") + 1, (int)row_integer(season, "engine_revision"),
                   rules.revision);
    }
    return ledger_commit(ledger, error);
}

static void take_pairing(void *data, const PairingRow *row) {
    Contest *contest = data;
    int low = contest_find_entrant(contest, row->low),
        high = low < 0 ? -1 : contest_find_entrant(contest, row->high);
    if (high >= 0)
        contest_append(contest, (guint)low, (guint)high, row->outcomes, row->margin);
}

Contest *season_load(Ledger *ledger, gint64 source, GError **error) {
    g_autoptr(Contest) contest = contest_new(ledger);
    g_autoptr(json_t) season = ledger_newest_season(ledger);
    g_autoptr(json_t) seeds = season ? json_loads(row_text(season, "seeds"), 0, NULL) : NULL;
    g_autoptr(json_t) competitors = ledger_list_competitors(ledger);
    if (!rules_of(season, &contest->rules, error))
        return NULL;
    contest->season = row_integer(season, "id");
    contest->rule_set = row_integer(season, "rule_set");
    for (size_t i = 0; i < json_array_size(seeds); i++)
        g_array_append_vals(contest->seeds, &(gint64){json_integer_value(json_array_get(seeds, i))},
                            1);
    for (size_t i = 0; i < json_array_size(competitors); i++) {
        json_t *row = json_array_get(competitors, i);
        g_array_append_vals(contest->entrants,
                            &(Entrant){row_integer(row, "source"),
                                       speed_class(row_integer(row, "cost_us")), json_incref(row)},
                            1);
    }
    ledger_visit_pairings(ledger, contest->season, source, take_pairing, contest);
    return ledger_ok(ledger, error) ? g_steal_pointer(&contest) : NULL;
}
