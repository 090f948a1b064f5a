/* Makes the ladder follow a roster. */
#pragma once

#include "ladder/submit.h"

/* What the rows have come to so far. */
typedef struct {
    GHashTable *ids;    /* a set: the bots that the rows entered */
    GHashTable *failed; /* a set: the repositories of the rows that failed */
    int usable_rows;    /* that name a repository */
    int doubtful_rows; /* that failed and name no known bot, and so may be a mistyped row of any bot
                        */
} Following;

Following following_begin(void);
void following_clear(Following *following);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Following, following_clear)

/* Submits one row. A bot whose row fails stays as it is. */
bool follow_row(Following *following, Ledger *ledger, Lanes *lanes, const FetchRequest *request,
                Registration *registration, GError **error);

/* Withdraws the bots that an earlier roster had and this one lacks, and gives those that were
 * ranked, as SubmittedBot. If any row is doubtful it withdraws nobody, and says so in `problems`.
 */
GPtrArray *following_finish(const Following *following, Ledger *ledger, GPtrArray *problems,
                            GError **error);
