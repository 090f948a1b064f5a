#include "web/server/scorer.h"

#include "ledger/bots.h"
#include "ledger/open.h"

/* A board that is this quick to make is made for the request. A slower one is made beside the
 * requests, and takes at most a tenth of one core. */
enum { QUICK_US = 20000, REST_FACTOR = 9 };

struct Scorer {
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

static void remake(Scorer *scorer, gint64 version, bool locked) {
    g_autoptr(GError) error = NULL;
    g_mutex_lock(&scorer->making);
    gint64 began = g_get_monotonic_time();
    g_autoptr(Board) board = board_make(scorer->source, &error);
    gint64 ended = g_get_monotonic_time();
    g_mutex_unlock(&scorer->making);
    if (!locked)
        g_mutex_lock(&scorer->mutex);
    g_clear_error(&scorer->failure);
    scorer->failure = g_steal_pointer(&error);
    if (board && version >= scorer->board_version) {
        g_clear_pointer(&scorer->board, board_unref);
        scorer->board = g_steal_pointer(&board);
        scorer->board_version = version;
        scorer->edition++;
    }
    scorer->took_us = ended - began;
    scorer->next_start = ended + REST_FACTOR * scorer->took_us;
    if (!locked)
        g_mutex_unlock(&scorer->mutex);
}

static gint64 look(Scorer *scorer) {
    gint64 version = ledger_data_version(scorer->watched);
    if (version != scorer->version) {
        scorer->version = version;
        scorer->edition++;
        if (!scorer->board || !board_knows_the_retired(scorer->board, scorer->watched))
            remake(scorer, version, true);
    }
    if (!ledger_ok(scorer->watched, NULL)) {
        g_clear_error(&scorer->failure);
        ledger_ok(scorer->watched, &scorer->failure);
    }
    return version;
}

void scorer_catch_up(Scorer *scorer) {
    g_mutex_lock(&scorer->mutex);
    gint64 version = look(scorer);
    g_mutex_unlock(&scorer->mutex);
    remake(scorer, version, false);
}

static void *remake_beside(void *data) {
    Scorer *scorer = data;
    scorer_catch_up(scorer);
    g_mutex_lock(&scorer->mutex);
    scorer->busy = false;
    g_mutex_unlock(&scorer->mutex);
    return NULL;
}

Board *scorer_board(Scorer *scorer, guint64 *edition, GError **error) {
    g_mutex_lock(&scorer->mutex);
    gint64 version = look(scorer);
    if (scorer->failure || (version != scorer->board_version && scorer->took_us < QUICK_US)) {
        remake(scorer, version, true);
    } else if (version != scorer->board_version && !scorer->busy &&
               g_get_monotonic_time() >= scorer->next_start) {
        g_clear_pointer(&scorer->thread, g_thread_join);
        scorer->busy = true;
        scorer->thread = g_thread_new("scorer", remake_beside, scorer);
    }
    Board *board = scorer->failure ? NULL : board_ref(scorer->board);
    if (!board)
        g_propagate_error(error, g_error_copy(scorer->failure));
    *edition = scorer->edition;
    g_mutex_unlock(&scorer->mutex);
    return board;
}

Scorer *scorer_new(const char *home, GError **error) {
    g_autoptr(Scorer) scorer = g_new0(Scorer, 1);
    if (!(scorer->watched = ledger_open(home, HOME_CHANGE, error)) ||
        !(scorer->source = ledger_open(home, HOME_CHANGE, error)))
        return NULL;
    g_autoptr(Board) board = scorer_board(scorer, &(guint64){0}, error);
    return board ? g_steal_pointer(&scorer) : NULL;
}

void scorer_free(Scorer *scorer) {
    g_clear_pointer(&scorer->thread, g_thread_join);
    g_clear_pointer(&scorer->watched, ledger_close);
    g_clear_pointer(&scorer->source, ledger_close);
    g_clear_pointer(&scorer->board, board_unref);
    g_clear_error(&scorer->failure);
    g_free(scorer);
}
