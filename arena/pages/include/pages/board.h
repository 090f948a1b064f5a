/* What many pages need and is dear to work out: the standings. It is only read once it is made. */
#pragma once

#include "engine/rules.h"
#include "ledger/ledger.h"
#include "model/standing.h"

typedef struct {
    gint64 season, rule_set;
    Rules rules;
    GArray *bots, *models; /* of Standing */
    GHashTable *by_hash;   /* each of the bots' standings, by its source hash */
    GHashTable *by_model;  /* arrays of those that claim a model, by its model_id */
    GHashTable *retired;   /* the ids of the retired bots */
} Board;

Board *board_make(Ledger *ledger, GError **error);
Board *board_ref(Board *board);
void board_unref(Board *board);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Board, board_unref)

/* The same ratings, less the bots that have been retired since. NULL if there are none. */
Board *board_without_retired(const Board *board, Ledger *ledger);

/* NULL if it has no bot with that code. */
const Standing *board_standing(const Board *board, const char *source_hash);

/* What stands for a model in a path, however its name is spelt. */
char *model_id(const char *llm);
