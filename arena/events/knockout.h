/* A single-elimination bracket, seeded in the order of the event's entries. */
#pragma once

#include "contest/tournament.h"

/* Adds a round's ties once all their matches are played, and gives each loser its place. */
bool knockout_play(Event *event, Contest *contest, const TournamentPlan *plan,
                   TournamentCounts *counts, GError **error);

/* Of int: the seeds from 0, from the top of the bracket down, and NOBODY for each bye. */
GArray *knockout_draw(int players);

/* Sets `winner` and `decided_by` from the sides and the record. */
void knockout_decide(Tie *tie);
