/* Keeps a board up to date with a ledger that other processes write too. Any thread may use it. */
#pragma once

#include "pages/board.h"

typedef struct BoardCache BoardCache;

BoardCache *board_cache_new(const char *home, GError **error);
void board_cache_free(BoardCache *boards);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(BoardCache, board_cache_free)

/* A new reference. In a large arena its ratings may be a few seconds old, but it never has a bot
 * that is retired. `edition` changes whenever the board or the ledger has. It fails, and gives no
 * old board, while the ledger cannot be read. */
Board *board_cache_get(BoardCache *boards, guint64 *edition, GError **error);

/* Waits for a board that has all that is in the ledger now. */
void board_cache_catch_up(BoardCache *boards);
