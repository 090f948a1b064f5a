/* Checks of a replay that need more than the replay: the ledger's row, and the bots themselves. */
#pragma once

#include "ledger/matches.h"
#include "replay/verify.h"

/* Tells whether a replay is the match that a row describes. */
Finding audit_row(Ledger *ledger, const json_t *row, const Replay *replay);

/* Runs the ledger's copies of both bots again, and compares their actions. */
bool audit_rerun(Ledger *ledger, Sandbox *sandbox, const Replay *replay, Finding *finding,
                 GError **error);
