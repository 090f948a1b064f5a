/* Keeps the ladder's bots in step with a roster: submits each row, then withdraws the bots that the
 * roster no longer lists. */
#pragma once

#include "fetch/pool.h"
#include "ladder/submit.h"

/* One row of a roster, with its fetch. */
typedef struct {
    PooledFetch pooled; /* first, so that the pool's pointer is a pointer to this struct */
    RepoUrl repo; /* empty if the row names no repository, and `pooled.problem` then says why */
    SubmittedBot *known; /* the repository's bot, used to skip a known commit; may be NULL */
    bool is_under_way;
} RosterRow;

/* The outcome of the roster's rows so far. */
typedef struct {
    RosterRow *rows;
    guint count, started; /* the number of rows, and how many have begun to be fetched */
    Access access;
    FetchPool *pool;
    GHashTable *ids;    /* the set of ids of the bots that the rows entered */
    GHashTable *failed; /* the set of repositories of the rows that failed */
    int usable_rows;    /* how many rows name a repository */
    /* How many rows failed and name no known bot. Such a row could be a mistyped row for any
     * bot. */
    int doubtful_rows;
} Following;

/* Allocates `count` empty rows. The caller then fills in each row's `repo` or `pooled.problem`. */
Following following_begin(guint count, Access access);
void following_clear(Following *following);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Following, following_clear)

/* Submits the row at `index`. Rows must be submitted in order. If a row fails, its bot stays as it
 * is. */
bool follow_row(Following *following, Ledger *ledger, Lanes *lanes, guint index,
                Registration *registration, GError **error);

/* Withdraws the bots that an earlier roster listed and this roster does not. Returns the withdrawn
 * bots that were ranked, as an array of SubmittedBot. If `doubtful_rows` is above 0, withdraws
 * nobody and says so in `problems`. */
GPtrArray *following_finish(const Following *following, Ledger *ledger, GPtrArray *problems,
                            GError **error);
