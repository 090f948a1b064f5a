/* Keeps the leaderboard (a Board) up to date with the ledger, which other processes also write to.
 * Thread-safe. */
#pragma once

#include "pages/board.h"

typedef struct BoardCache BoardCache;

BoardCache *board_cache_new(const char *home, GError **error);
void board_cache_free(BoardCache *boards);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(BoardCache, board_cache_free)

/* Returns a new reference to the board. In a large arena the ratings may be a few seconds old, but
 * the board never includes a retired bot. `edition` changes whenever the board or the ledger
 * changes. While the ledger cannot be read, this fails instead of returning an old board. */
Board *board_cache_get(BoardCache *boards, guint64 *edition, GError **error);

/* Blocks until the board reflects everything that is in the ledger now. */
void board_cache_catch_up(BoardCache *boards);
