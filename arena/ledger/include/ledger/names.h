/* What the sides of a match are called, in the place that it was reached from. */
#pragma once

#include "ledger/ledger.h"
#include "model/match.h"
#include "model/venue.h"

/* Sets each side's `shown` for a match that is reached by its id alone. That is as it was recorded,
 * unless the ladder counts a match that was not played by its bots. */
void ledger_show_match(Ledger *ledger, MatchRecord *record);

/* Then sets `who`, `shown` and `slug` for a venue. False if that is an event without these sides.
 */
bool ledger_name_match(Ledger *ledger, MatchRecord *record, const Venue *venue);

/* The same, for what follows the id in a slug: "e3-2-5" is event 3 with its entries 2 and 5, and
 * "s2-A-B" is season 2, or 0, with the bots of those ids. */
bool ledger_name_by_slug(Ledger *ledger, MatchRecord *record, const char *ending);
