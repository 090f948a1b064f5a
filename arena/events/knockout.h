/* A single-elimination bracket, seeded in the order of the event's entries. */
#pragma once

#include "contest/tournament.h"

/* Plays the bracket. Once all of a round's matches are played, each loser is given a final place,
 * and the event gets a Tie for each meeting of two entries in that round. */
bool knockout_play(Event *event, Contest *contest, const TournamentPlan *plan,
                   TournamentCounts *counts, GError **error);

/* Returns the first round's draw, from the top of the bracket down, as an array of int. Each
 * element is a player's seeding, counted from 0, or NOBODY for a bye. */
GArray *knockout_draw(int players);

/* Sets `winner` and `decided_by` from the sides and the record. */
void knockout_decide(Tie *tie);
