#include "ledger/seasons.h"

#include "ledger/sources.h"
#include "match_search.h"
#include "replay/rules_json.h"

#include <string.h>

static void read_seeds(Ledger *ledger, Season *season) {
    static const Column columns[] = {{"seed", 0, AS_INT64}, {0}};
    g_auto(Rows) rows = rows_begin(ledger, columns, SQL("season_seeds", BIND(season, season->id)));
    for (gint64 seed; rows_next(&rows, &seed);)
        g_array_append_val(season->seeds, seed);
}

Season ledger_find_season(Ledger *ledger, gint64 id) {
    typedef struct {
        Season season;
        const char *rules;
    } Row;
    static const Column columns[] = {COLUMN_AS(Row, season.id, "id"),
                                     COLUMN_AS(Row, season.engine_revision, "engine_revision"),
                                     COLUMN_AS(Row, season.rule_set, "rule_set"),
                                     COLUMN_AS(Row, season.started_at, "started_at"),
                                     COLUMN_AS(Row, season.ended_at, "ended_at"),
                                     COLUMN_AS(Row, season.rebuilt, "rebuilt"),
                                     COLUMN_AS(Row, season.unfinished, "unfinished"),
                                     COLUMN(Row, rules),
                                     {0}};
    Row row = {
        .season = {.rules = rules_standard(), .seeds = g_array_new(FALSE, FALSE, sizeof(gint64))}};
    g_auto(Rows) rows = rows_begin(ledger, columns, SQL("find_season", BIND(id, id)));
    if (!rows_next(&rows, &row))
        return row.season;
    if (!rules_parse(row.rules, strlen(row.rules), &row.season.rules, &ledger->failure))
        g_prefix_error(&ledger->failure, "the season's rules, line ");
    read_seeds(ledger, &row.season);
    return row.season;
}

void ledger_add_season(Ledger *ledger, const Rules *rules, const GArray *seeds) {
    g_autoptr(GString) list = g_string_new("[");
    for (guint i = 0; i < seeds->len; i++)
        g_string_append_printf(list, "%s%" G_GINT64_FORMAT, i ? ", " : "",
                               g_array_index(seeds, gint64, i));
    sql_run(ledger, SQL("record_season_players"));
    sql_run(ledger, SQL("add_season", BIND(revision, rules->revision),
                        BIND(rule_set, ledger_store_rules(ledger, rules)),
                        BIND(seeds, g_string_append(list, "]")->str)));
    sql_run(ledger, SQL("index_season_seeds"));
}

LadderHealth ledger_ladder_health(Ledger *ledger) {
    static const Column columns[] = {
        COLUMN(LadderHealth, last_tournament_at), COLUMN(LadderHealth, failing_refreshes), {0}};
    LadderHealth health = {0};
    g_auto(Rows) rows = rows_begin(ledger, columns, SQL("ladder_health"));
    rows_next(&rows, &health);
    return health;
}

void ledger_mark_season(Ledger *ledger, bool unfinished) {
    sql_run(ledger, SQL("mark_unfinished", BIND(unfinished, unfinished)));
}

void ledger_note_tournament(Ledger *ledger, gint64 season) {
    sql_run(ledger, SQL("note_tournament", BIND(season, season)));
}

void ledger_visit_pairings(Ledger *ledger, gint64 season, gint64 source,
                           void (*visit)(void *context, const PairingRow *row), void *context) {
    static const Column columns[] = {COLUMN(PairingRow, low),
                                     COLUMN(PairingRow, high),
                                     COLUMN(PairingRow, outcomes),
                                     COLUMN(PairingRow, margin),
                                     {0}};
    g_auto(Rows) rows =
        rows_begin(ledger, columns,
                   source ? SQL("pairings_of_source", BIND(season, season), BIND(source, source))
                          : SQL("season_pairings", BIND(season, season)));
    for (PairingRow row; rows_next(&rows, &row);)
        visit(context, &row);
}

void ledger_visit_related(Ledger *ledger, void (*visit)(void *context, const PairingRow *row),
                          void *context) {
    static const Column columns[] = {COLUMN(PairingRow, low), COLUMN(PairingRow, high), {0}};
    g_auto(Rows) rows = rows_begin(ledger, columns, SQL("related_sources"));
    for (PairingRow row = {0}; rows_next(&rows, &row);)
        visit(context, &row);
}

void ledger_drop_related_pairings(Ledger *ledger) {
    sql_run(ledger, SQL("drop_related_pairings"));
}

void ledger_add_pairing(Ledger *ledger, gint64 season, gint64 low, gint64 high, int slots) {
    sql_run(ledger, SQL("add_pairing", BIND(season, season), BIND(low, low), BIND(high, high),
                        BIND(slots, slots)));
}

void ledger_count_match(Ledger *ledger, gint64 season, const PairingRow *match, int slot) {
    sql_run(ledger,
            SQL("count_match", BIND(season, season), BIND(low, match->low), BIND(high, match->high),
                BIND(slot, slot), BIND(letter, match->outcomes), BIND(margin, match->margin)));
}

void ledger_known_matches(Ledger *ledger, const MatchSearch *search, GArray *matches) {
    static const Column columns[] = {COLUMN(KnownMatch, seed),
                                     WORD_COLUMN(KnownMatch, winner, "winner", WINNER_NAMES),
                                     COLUMN(KnownMatch, margin),
                                     {0}};
    g_auto(Rows) rows = rows_begin(ledger, columns, SQL("known_matches", BIND_SEARCH(search)));
    g_array_set_size(matches, 0);
    for (KnownMatch match; rows_next(&rows, &match);)
        g_array_append_val(matches, match);
}
