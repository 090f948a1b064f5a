/* A Board holds the standings, which many pages need and which are expensive to compute. A board is
 * read-only once it has been made. */
#pragma once

#include "engine/rules.h"
#include "ledger/ledger.h"
#include "model/standing.h"

typedef struct {
    gint64 season, rule_set;
    Rules rules;
    GArray *bots, *models; /* arrays of Standing */
    GHashTable *by_hash;   /* maps a source hash to its Standing in `bots` */
    GHashTable *by_model;  /* maps a model_id to an array of the standings of that model's bots */
    GHashTable *retired;   /* the ids of the retired bots */
} Board;

Board *board_make(Ledger *ledger, GError **error);
Board *board_ref(Board *board);
void board_unref(Board *board);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Board, board_unref)

/* Returns a board with the same ratings, but without the bots that were retired after `board` was
 * made. Returns NULL if there are no such bots. */
Board *board_without_retired(const Board *board, Ledger *ledger);

/* Returns NULL if the board has no bot with that source hash. */
const Standing *board_standing(const Board *board, const char *source_hash);

/* Returns a model's id, for use in paths. Every spelling of the model's name has the same id. */
char *model_id(const char *llm);
