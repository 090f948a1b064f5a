#include "board_cache.h"

#include "ledger/open.h"

/* The cache's own thread rebuilds a stale board, whether or not there are requests. It rests
 * between builds, so that it uses at most a tenth of one core. If the last build took less than
 * QUICK_US, a request that finds the board stale rebuilds it at once. */
enum { QUICK_US = 20000, REST_FACTOR = 9, LOOK_US = 500000 };

struct BoardCache {
    GMutex mutex;
    /* The connection that detects changes. SQLite's data version ignores a connection's own writes,
     * so this connection must never write. */
    Ledger *watched;
    gint64 version, board_version;
    guint64 edition;
    Board *board;
    GError *failure; /* from the latest attempt to build a board */
    gint64 took_us, next_start;
    GThread *thread;
    GCond ended;
    bool ending;
    GMutex making;
    Ledger *source;
};

/* Removes newly retired bots from the cached board. The other bots keep their ratings, since
 * refitting may take seconds. Call this with the mutex held. */
static void drop_retired(BoardCache *boards) {
    Board *board = boards->board ? board_without_retired(boards->board, boards->watched) : NULL;
    if (!board)
        return;
    board_unref(boards->board);
    boards->board = board;
}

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
        drop_retired(boards);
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
        drop_retired(boards);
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

static void *keep_up(void *data) {
    BoardCache *boards = data;
    g_mutex_lock(&boards->mutex);
    while (!boards->ending) {
        g_cond_wait_until(&boards->ended, &boards->mutex,
                          MAX(boards->next_start, g_get_monotonic_time() + LOOK_US));
        gint64 version = look(boards);
        if (boards->ending || version == boards->board_version)
            continue;
        g_mutex_unlock(&boards->mutex);
        remake(boards, version, false);
        g_mutex_lock(&boards->mutex);
    }
    g_mutex_unlock(&boards->mutex);
    return NULL;
}

Board *board_cache_get(BoardCache *boards, guint64 *edition, GError **error) {
    g_mutex_lock(&boards->mutex);
    gint64 version = look(boards);
    if (boards->failure || !boards->board ||
        (version != boards->board_version && boards->took_us < QUICK_US))
        remake(boards, version, true);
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
    if (!board)
        return NULL;
    boards->thread = g_thread_new("board", keep_up, boards);
    return g_steal_pointer(&boards);
}

void board_cache_free(BoardCache *boards) {
    g_mutex_lock(&boards->mutex);
    boards->ending = true;
    g_cond_signal(&boards->ended);
    g_mutex_unlock(&boards->mutex);
    g_clear_pointer(&boards->thread, g_thread_join);
    g_clear_pointer(&boards->watched, ledger_close);
    g_clear_pointer(&boards->source, ledger_close);
    g_clear_pointer(&boards->board, board_unref);
    g_clear_error(&boards->failure);
    g_free(boards);
}
