/* Brings the ladder's bots up to date with their repositories. */
#pragma once

#include "ladder/submit.h"

/* Fetches every bot that is not retired, several at once, until the deadline if it is not 0. One
 * that is gone or broken keeps its last good version, with a message in `problems`. */
bool refresh_bots(Ledger *ledger, Lanes *lanes, const Access *access, gint64 deadline,
                  GPtrArray *problems, GError **error);
