/* Decides which names and printed output are hidden from the public because a bot is retired. */
#pragma once

#include "ledger/ledger.h"
#include "model/match.h"

/* Returns true if `who` must be hidden from the public. A submitted bot is hidden if it is retired.
 * Any other bot is hidden if it has a retired bot's name, is a retired entrant of an event, or
 * appears only in retired events. */
bool ledger_is_hidden(Ledger *ledger, const Identity *who);

/* Decides what the public sees of a side: sets `shown`, `muted` and `is_private` from `who`. */
void ledger_show_side(Ledger *ledger, MatchSide *side);
/* Returns true for an event's entrant that the `retire` command has hidden or erased. */
bool ledger_is_retired_entrant(Ledger *ledger, const Identity *who);
