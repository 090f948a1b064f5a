/* What retiring a bot hides from the public, and from whom it hides nothing. */
#pragma once

#include "ledger/ledger.h"
#include "model/match.h"

/* True for a retired bot, and for one that is no submitted bot and has the name of a retired one.
 */
bool ledger_is_hidden(Ledger *ledger, const Identity *who);

/* Sets `shown` and `muted`, from `who`. */
void ledger_show_side(Ledger *ledger, MatchSide *side);
/* True of an event's entrant that `retire` has hidden or erased. */
bool ledger_is_retired_entrant(Ledger *ledger, const Identity *who);
