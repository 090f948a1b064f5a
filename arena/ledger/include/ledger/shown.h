/* Decides which names and prints are hidden from the public because a bot is retired. */
#pragma once

#include "ledger/ledger.h"
#include "model/match.h"

/* Returns true for a retired bot. If `who` is not a submitted bot, returns true if it has a retired
 * bot's name, is a retired entrant, or appears only in retired events. */
bool ledger_is_hidden(Ledger *ledger, const Identity *who);

/* Sets `shown` and `muted`, from `who`. */
void ledger_show_side(Ledger *ledger, MatchSide *side);
/* Returns true for an event's entrant that the `retire` command has hidden or erased. */
bool ledger_is_retired_entrant(Ledger *ledger, const Identity *who);
