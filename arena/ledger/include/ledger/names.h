/* Chooses the names of a match's sides, which depend on the venue: the event, season or bot through
 * which the match was reached. */
#pragma once

#include "ledger/ledger.h"
#include "model/match.h"
#include "model/venue.h"

/* Sets each side's `shown` for a match that is reached by its id alone. The sides keep their
 * recorded names, with one exception: if the ladder counts the match, a side that was not played by
 * a submitted bot is shown as the ladder's bot with that code. */
void ledger_show_match(Ledger *ledger, MatchRecord *record);

/* Sets `who`, `shown` and `slug` for a venue. Call this after ledger_show_match. Returns false if
 * the venue is an event that has no entry for one of the sides. */
bool ledger_name_match(Ledger *ledger, MatchRecord *record, const Venue *venue);

/* Like ledger_name_match, but reads the venue from the part of a slug after the match's id.
 * "e3-2-5" means event 3 with its entries 2 and 5. "s2-A-B" means season 2 with the bots whose ids
 * are A and B, and season 0 means no particular season. */
bool ledger_name_by_slug(Ledger *ledger, MatchRecord *record, const char *ending);
