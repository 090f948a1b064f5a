/* What many pages need and is dear to work out: the standings. It is only read once it is made. */
#pragma once

#include "ledger/ledger.h"
#include "model/standing.h"

typedef struct {
    gint64 season, rule_set;
    GArray *bots, *models; /* of Standing */
    GHashTable *by_hash;   /* each of the bots' standings, by its source hash */
    GHashTable *retired;   /* the ids, names and source hashes of the retired bots */
    char *prompt;          /* under the season's rules */
} Board;

Board *board_make(Ledger *ledger, GError **error);
Board *board_ref(Board *board);
void board_unref(Board *board);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Board, board_unref)

/* True if the same bots are retired now as when it was made. */
bool board_knows_the_retired(const Board *board, Ledger *ledger);
