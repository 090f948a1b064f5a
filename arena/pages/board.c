#include "pages/board.h"

#include "coach/prompt.h"
#include "contest/standings.h"
#include "ladder/season.h"
#include "ledger/bots.h"

Board *board_make(Ledger *ledger, GError **error) {
    /* First: if a bot is retired meanwhile, the board then shows as out of date. */
    g_autoptr(GHashTable) retired = ledger_retired_keys(ledger);
    g_autoptr(Contest) ladder = season_load(ledger, 0, error);
    if (!ladder)
        return NULL;
    Board *board = g_atomic_rc_box_new(Board);
    *board = (Board){ladder->season,
                     ladder->rule_set,
                     standings_of_bots(ladder),
                     standings_of_models(ladder),
                     g_hash_table_new(g_str_hash, g_str_equal),
                     g_steal_pointer(&retired),
                     prompt_text(&ladder->rules)};
    for (guint i = 0; i < board->bots->len; i++)
        g_hash_table_insert(board->by_hash, standing_at(board->bots, i)->who.source_hash,
                            standing_at(board->bots, i));
    return board;
}

Board *board_ref(Board *board) {
    return g_atomic_rc_box_acquire(board);
}

static void clear_board(void *data) {
    Board *board = data;
    g_array_unref(board->bots);
    g_array_unref(board->models);
    g_hash_table_unref(board->by_hash);
    g_hash_table_unref(board->retired);
    g_free(board->prompt);
}

void board_unref(Board *board) {
    g_atomic_rc_box_release_full(board, clear_board);
}

bool board_knows_the_retired(const Board *board, Ledger *ledger) {
    g_autoptr(GHashTable) retired = ledger_retired_keys(ledger);
    g_autoptr(GList) keys = g_hash_table_get_keys(retired);
    for (const GList *key = keys; key; key = key->next)
        if (!g_hash_table_contains(board->retired, key->data))
            return false;
    return g_hash_table_size(retired) == g_hash_table_size(board->retired);
}
