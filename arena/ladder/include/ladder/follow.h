/* Makes the ladder follow a roster. */
#pragma once

#include "ladder/submit.h"

/* What the rows have come to so far. Each is a set of texts. */
typedef struct {
    GHashTable *ids;    /* of the bots that they entered */
    GHashTable *failed; /* the repositories of those that failed */
} Following;

Following following_begin(void);
void following_clear(Following *following);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Following, following_clear)

/* Submits one row. A bot whose row fails stays as it is. */
bool follow_row(Following *following, Ledger *ledger, Lanes *lanes, const FetchRequest *request,
                Registration *registration, GError **error);

/* Withdraws the bots that an earlier roster had and this one lacks. Gives those that were ranked,
 * as SubmittedBot. */
GPtrArray *following_finish(const Following *following, Ledger *ledger, GError **error);
