#include "board_cache.h"

#include "ledger/bots.h"
#include "ledger/open.h"

/* A board that is this quick to make is made for the request. A slower one is made beside the
 * requests, and takes at most a tenth of one core. */
enum { QUICK_US = 20000, REST_FACTOR = 9 };

struct BoardCache {
    GMutex mutex;
    Ledger *watched; /* it never writes, so it sees every change as another's */
    gint64 version, board_version;
    guint64 edition;
    Board *board;
    GError *failure; /* of the latest try at a board */
    gint64 took_us, next_start;
    GThread *thread; /* the latest, until it is joined */
    bool busy;
    GMutex making;
    Ledger *source;
};

static void remake(BoardCache *boards, gint64 version, bool locked) {
    g_autoptr(GError) error = NULL;
    g_mutex_lock(&boards->making);
    gint64 began = g_get_monotonic_time();
    g_autoptr(Board) board = board_make(boards->source, &error);
    gint64 ended = g_get_monotonic_time();
    g_mutex_unlock(&boards->making);
    if (!locked)
        g_mutex_lock(&boards->mutex);
    g_clear_error(&boards->failure);
    boards->failure = g_steal_pointer(&error);
    if (board && version >= boards->board_version) {
        g_clear_pointer(&boards->board, board_unref);
        boards->board = g_steal_pointer(&board);
        boards->board_version = version;
        boards->edition++;
    }
    boards->took_us = ended - began;
    boards->next_start = ended + REST_FACTOR * boards->took_us;
    if (!locked)
        g_mutex_unlock(&boards->mutex);
}

static gint64 look(BoardCache *boards) {
    gint64 version = ledger_data_version(boards->watched);
    if (version != boards->version) {
        boards->version = version;
        boards->edition++;
        if (!boards->board || !board_knows_the_retired(boards->board, boards->watched))
            remake(boards, version, true);
    }
    if (!ledger_ok(boards->watched, NULL)) {
        g_clear_error(&boards->failure);
        ledger_ok(boards->watched, &boards->failure);
    }
    return version;
}

void board_cache_catch_up(BoardCache *boards) {
    g_mutex_lock(&boards->mutex);
    gint64 version = look(boards);
    g_mutex_unlock(&boards->mutex);
    remake(boards, version, false);
}

static void *remake_beside(void *data) {
    BoardCache *boards = data;
    board_cache_catch_up(boards);
    g_mutex_lock(&boards->mutex);
    boards->busy = false;
    g_mutex_unlock(&boards->mutex);
    return NULL;
}

Board *board_cache_get(BoardCache *boards, guint64 *edition, GError **error) {
    g_mutex_lock(&boards->mutex);
    gint64 version = look(boards);
    if (boards->failure || (version != boards->board_version && boards->took_us < QUICK_US)) {
        remake(boards, version, true);
    } else if (version != boards->board_version && !boards->busy &&
               g_get_monotonic_time() >= boards->next_start) {
        g_clear_pointer(&boards->thread, g_thread_join);
        boards->busy = true;
        boards->thread = g_thread_new("board", remake_beside, boards);
    }
    Board *board = boards->failure ? NULL : board_ref(boards->board);
    if (!board)
        g_propagate_error(error, g_error_copy(boards->failure));
    *edition = boards->edition;
    g_mutex_unlock(&boards->mutex);
    return board;
}

BoardCache *board_cache_new(const char *home, GError **error) {
    g_autoptr(BoardCache) boards = g_new0(BoardCache, 1);
    if (!(boards->watched = ledger_open(home, HOME_CHANGE, error)) ||
        !(boards->source = ledger_open(home, HOME_CHANGE, error)))
        return NULL;
    g_autoptr(Board) board = board_cache_get(boards, &(guint64){0}, error);
    return board ? g_steal_pointer(&boards) : NULL;
}

void board_cache_free(BoardCache *boards) {
    g_clear_pointer(&boards->thread, g_thread_join);
    g_clear_pointer(&boards->watched, ledger_close);
    g_clear_pointer(&boards->source, ledger_close);
    g_clear_pointer(&boards->board, board_unref);
    g_clear_error(&boards->failure);
    g_free(boards);
}
