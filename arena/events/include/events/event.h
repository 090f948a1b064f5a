/* An event: a contest among given bots, which leaves the ladder alone. */
#pragma once

#include "contest/tournament.h"
#include "events/roster.h"

enum { KNOCKOUT_SEEDS = 3 };

/* The event brings its format, rules and seeds, and gets the roster's entries. One that does not
 * load fails, and those with the same code share an entrant. Unless nothing is to be played, two
 * entrants must remain. */
Contest *event_open(Event *event, Ledger *ledger, Lanes *lanes, Roster *roster, GError **error);

/* Plays what its format asks for, as far as the plan lets it, and fills in its results. */
bool event_play(Event *event, Contest *contest, const TournamentPlan *plan,
                TournamentCounts *counts, GError **error);

/* Under its name. It gets its id. */
bool event_save(Event *event, const Contest *contest, GError **error);
