/* Keeps the ladder's bots in step with a roster: submits each row, then withdraws the bots that the
 * roster no longer lists. */
#pragma once

#include "ladder/submit.h"

/* The outcome of the roster's rows so far. */
typedef struct {
    GHashTable *ids;    /* the set of ids of the bots that the rows entered */
    GHashTable *failed; /* the set of repositories of the rows that failed */
    int usable_rows;    /* how many rows name a repository */
    /* How many rows failed and name no known bot. Such a row could be a mistyped row for any
     * bot. */
    int doubtful_rows;
} Following;

Following following_begin(void);
void following_clear(Following *following);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Following, following_clear)

/* Submits one row. A bot whose row fails stays as it is. */
bool follow_row(Following *following, Ledger *ledger, Lanes *lanes, const FetchRequest *request,
                Registration *registration, GError **error);

/* Withdraws the bots that an earlier roster listed and this roster does not. Returns the withdrawn
 * bots that were ranked, as an array of SubmittedBot. If any row is doubtful, withdraws nobody and
 * says so in `problems`. */
GPtrArray *following_finish(const Following *following, Ledger *ledger, GPtrArray *problems,
                            GError **error);
