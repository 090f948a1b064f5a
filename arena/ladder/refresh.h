/* Brings the ladder's bots up to date with their repositories. */
#pragma once

#include "ladder/prepare.h"

/* Fetches every bot that is not retired, several at once, until the deadline if it is not 0. One
 * that is gone or broken keeps its last good version, with a message in the plan's problems and
 * on its page. */
bool refresh_bots(Ledger *ledger, Lanes *lanes, LadderPlan *plan, gint64 deadline, GError **error);
