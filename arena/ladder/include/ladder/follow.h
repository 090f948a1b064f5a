/* Keeps the ladder's bots in step with a roster: submits each row, then withdraws the bots that the
 * roster no longer lists. */
#pragma once

#include "fetch/pool.h"
#include "ladder/submit.h"

/* One row of a roster, with its fetch. */
typedef struct {
    PooledFetch pooled; /* first, so that the pool's pointer is a pointer to this struct */
    RepoUrl repo; /* empty if the row names no repository, and `pooled.problem` then says why */
    SubmittedBot *known; /* the bot whose commit need not be downloaded again; may be NULL */
    bool is_under_way;
} RosterRow;

/* The outcome of the roster's rows so far. */
typedef struct {
    RosterRow *rows;
    guint count, started; /* the rows are fetched ahead of the one that is being submitted */
    Access access;
    FetchPool *pool;
    GHashTable *ids;    /* the set of ids of the bots that the rows entered */
    GHashTable *failed; /* the set of repositories of the rows that failed */
    int usable_rows;    /* how many rows name a repository */
    /* How many rows failed and name no known bot. Such a row could be a mistyped row for any
     * bot. */
    int doubtful_rows;
} Following;

/* The caller then fills in each row's `repo`, or its `pooled.problem`. */
Following following_begin(guint count, Access access);
void following_clear(Following *following);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Following, following_clear)

/* Submits the row at this index, which must be the next one. A bot whose row fails stays as it is.
 */
bool follow_row(Following *following, Ledger *ledger, Lanes *lanes, guint index,
                Registration *registration, GError **error);

/* Withdraws the bots that an earlier roster listed and this roster does not. Returns the withdrawn
 * bots that were ranked, as an array of SubmittedBot. If any row is doubtful, withdraws nobody and
 * says so in `problems`. */
GPtrArray *following_finish(const Following *following, Ledger *ledger, GPtrArray *problems,
                            GError **error);
