/* Chooses the names of a match's sides, which depend on the venue: the event, season or bot through
 * which the match was reached. */
#pragma once

#include "ledger/ledger.h"
#include "model/match.h"
#include "model/venue.h"

/* Sets each side's `shown` (its public names) for a match that is looked up without a venue. The
 * sides normally keep their recorded names. But if the match counts towards the ladder, a side that
 * has no bot id is named after the ladder's bot with the same code. */
void ledger_show_match(Ledger *ledger, MatchRecord *record);

/* Renames the sides as the venue names them, by setting `who`, `shown` and `slug`. Call this after
 * ledger_show_match. Returns false if the venue is an event that has no entry for one of the
 * sides. */
bool ledger_name_match(Ledger *ledger, MatchRecord *record, const Venue *venue);

/* Like ledger_name_match, but reads the venue from the part of a slug after the match's id.
 * "e3-2-5" means event 3 with its entries 2 and 5. "s2-A-B" means season 2 with the bots whose ids
 * are A and B, and season 0 means no particular season. */
bool ledger_name_by_slug(Ledger *ledger, MatchRecord *record, const char *ending);
