#include "ledger/seasons.h"

#include "ledger/matches.h"
#include "ledger/query.h"
#include "support/text.h"

json_t *ledger_newest_season(Ledger *ledger) {
    return rows_first(query_rows(ledger, "newest_season", ""));
}

void ledger_add_season(Ledger *ledger, const Rules *rules, const json_t *seeds) {
    g_autofree char *list = json_dumps(seeds, 0);
    query_run(ledger, "add_season", "iIs", rules->revision, ledger_store_rules(ledger, rules),
              list);
}

void ledger_visit_pairings(Ledger *ledger, gint64 season, gint64 source,
                           void (*visit)(void *context, const PairingRow *row), void *context) {
    g_autoptr(Query) query = source
                                 ? query_start(ledger, "pairings_of_source", "II", season, source)
                                 : query_start(ledger, "season_pairings", "I", season);
    while (query_next(ledger, query))
        visit(context, &(PairingRow){sqlite3_column_int64(query, 0), sqlite3_column_int64(query, 1),
                                     query_text(query, 2), sqlite3_column_int64(query, 3)});
}

void ledger_add_pairing(Ledger *ledger, gint64 season, gint64 low, gint64 high, int slots) {
    query_run(ledger, "add_pairing", "IIIi", season, low, high, slots);
}

void ledger_count_match(Ledger *ledger, gint64 season, const PairingRow *match, int index) {
    query_run(ledger, "count_match", "IIIisI", season, match->low, match->high, index,
              match->outcomes, match->margin);
}

void ledger_known_matches(Ledger *ledger, const MatchSearch *search, GArray *slots) {
    g_autoptr(Query) query =
        query_start(ledger, "known_matches", "IIIIIi", search->sources[0], search->sources[1],
                    search->least_seed, search->most_seed, search->rule_set, search->revision);
    g_array_set_size(slots, 0);
    while (query_next(ledger, query)) {
        KnownMatch match = {sqlite3_column_int64(query, 0),
                            text_index(query_text(query, 1), WINNER_NAMES, WINNER_COUNT),
                            sqlite3_column_double(query, 2) - sqlite3_column_double(query, 3)};
        g_array_append_val(slots, match);
    }
}

json_t *ledger_best_matches(Ledger *ledger, gint64 source, gint64 rule_set, int limit) {
    return query_rows(ledger, "best_matches", "IIi", source, rule_set, limit);
}

void ledger_add_event(Ledger *ledger, const char *name, const json_t *report) {
    g_autofree char *text = json_dumps(report, JSON_COMPACT);
    query_run(ledger, "add_event", "ss", name, text);
}

json_t *ledger_find_event(Ledger *ledger, gint64 id, const char *name) {
    return rows_first(query_rows(ledger, "find_event", "Is", id, name));
}

json_t *ledger_list_events(Ledger *ledger) {
    return query_rows(ledger, "list_events", "");
}
