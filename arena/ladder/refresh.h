/* Brings the ladder's bots up to date with their repositories. */
#pragma once

#include "ladder/prepare.h"

/* Fetches every bot that is not retired, several at once, until `deadline` (0 for none). A bot that
 * is gone or broken keeps its last good version, and a message is added to the plan's problems and
 * to the bot's page. */
bool refresh_bots(Ledger *ledger, Lanes *lanes, LadderPlan *plan, gint64 deadline, GError **error);
