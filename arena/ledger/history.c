#include "ledger/history.h"

#include "sql.h"

enum { PASSES_KEPT = 10 };

#define PLACE_COLUMNS                                                                              \
    COLUMN(Ranking, bot), COLUMN(Ranking, rank), COLUMN(Ranking, rating), COLUMN(Ranking, version)

static GHashTable *places_by_bot(Ledger *ledger, Statement statement) {
    static const Column columns[] = {PLACE_COLUMNS, {0}};
    GHashTable *places =
        g_hash_table_new_full(g_str_hash, g_str_equal, NULL, (GDestroyNotify)ranking_free);
    g_auto(Rows) rows = rows_begin(ledger, columns, statement);
    for (Ranking place = {0}; rows_next(&rows, &place);)
        g_hash_table_replace(places, place.bot, g_memdup2(&place, sizeof place));
    return places;
}

GHashTable *ledger_places_after(Ledger *ledger, gint64 season, gint64 run) {
    return places_by_bot(ledger, SQL("latest_places", BIND(season, season), BIND(run, run)));
}

GHashTable *ledger_version_numbers(Ledger *ledger) {
    return places_by_bot(ledger, SQL("version_numbers"));
}

gint64 ledger_run_of_last_week(Ledger *ledger, gint64 season) {
    return sql_run(ledger, SQL("run_of_last_week", BIND(season, season)));
}

GPtrArray *ledger_places_of(Ledger *ledger, const char *bot, int most) {
    static const Column columns[] = {PLACE_COLUMNS,
                                     COLUMN(Ranking, run),
                                     COLUMN(Ranking, season),
                                     COLUMN(Ranking, ended_at),
                                     {0}};
    return sql_list(ledger,
                    &(RowType){.columns = columns,
                               .size = sizeof(Ranking),
                               .free = (GDestroyNotify)ranking_free},
                    SQL("places_of_bot", BIND(bot, bot), BIND(most, most)));
}

static GPtrArray *list_moves(Ledger *ledger, Statement statement) {
    static const Column columns[] = {COLUMN(Move, bot),
                                     COLUMN(Move, label),
                                     COLUMN(Move, run),
                                     COLUMN(Move, ended_at),
                                     COLUMN(Move, old_rank),
                                     COLUMN(Move, rank),
                                     {0}};
    return sql_list(
        ledger,
        &(RowType){.columns = columns, .size = sizeof(Move), .free = (GDestroyNotify)move_free},
        statement);
}

GPtrArray *ledger_passes_of(Ledger *ledger, const char *bot) {
    return list_moves(ledger, SQL("passes_of_bot", BIND(bot, bot)));
}

GPtrArray *ledger_moves_of_runs(Ledger *ledger, int runs) {
    return list_moves(ledger, SQL("moves_of_runs", BIND(most, runs)));
}

GPtrArray *ledger_moves_of_week(Ledger *ledger, gint64 season) {
    return list_moves(ledger, SQL("moves_of_week", BIND(season, season)));
}

gint64 ledger_add_run(Ledger *ledger, gint64 season) {
    return sql_run(ledger, SQL("add_run", BIND(season, season)));
}

void ledger_add_place(Ledger *ledger, gint64 run, const Ranking *place) {
    sql_run(ledger, SQL("add_place", BIND(bot, place->bot), BIND(run, run), BIND(rank, place->rank),
                        BIND(rating, place->rating), BIND(version, place->version)));
}

void ledger_add_passes(Ledger *ledger, gint64 run, const char *bot, const GPtrArray *passers) {
    for (guint i = 0; i < passers->len; i++)
        sql_run(ledger, SQL("add_pass", BIND(bot, bot), BIND(run, run),
                            BIND(passer, (char *)passers->pdata[i])));
    if (passers->len > 0)
        sql_run(ledger, SQL("drop_old_passes", BIND(bot, bot), BIND(kept, PASSES_KEPT - 1)));
}

void ledger_set_moves(Ledger *ledger, gint64 run, const GArray *moves) {
    sql_run(ledger, SQL("drop_moves", BIND(run, run)));
    for (guint i = 0; i < moves->len; i++) {
        const Move *move = &g_array_index(moves, Move, i);
        sql_run(ledger, SQL("add_move", BIND(run, run), BIND(bot, move->bot),
                            BIND(old_rank, move->old_rank), BIND(rank, move->rank)));
    }
}
