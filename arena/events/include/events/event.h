/* An event is a contest among given bots, such as a league or a knockout, that does not affect the
 * ladder. This folder reads an event's sign-ups, fetches their bots into a roster, plays the
 * matches and saves the results. */
#pragma once

#include "contest/tournament.h"
#include "events/roster.h"

enum { KNOCKOUT_SEEDS = 3 };

/* Builds the event's contest. `event` must have its format, rules and seeds set, and receives the
 * roster's entries. An entry whose bot does not load is marked as failed, and entries with
 * identical code share one entrant. Fails if fewer than two entrants remain, unless the event's
 * format plays no matches. */
Contest *event_open(Event *event, Ledger *ledger, Lanes *lanes, Roster *roster, GError **error);

/* Plays the matches that the event's format requires, within the plan's limits, and fills in the
 * event's results. */
bool event_play(Event *event, Contest *contest, const TournamentPlan *plan,
                TournamentCounts *counts, GError **error);

/* Saves the event under its name, and sets `event->id`. */
bool event_save(Event *event, const Contest *contest, GError **error);
