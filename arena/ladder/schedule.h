/* Plays the games that a contest lacks, and counts each once. */
#pragma once

#include "ladder/contest.h"
#include "play/lanes.h"

typedef struct {
    Contest *contest;
    GArray *pairings; /* the indexes of those with games to play, cheapest first */
    int games;        /* only the first so many of a pairing's games are wanted */
    gint64 count;
    guint place; /* how far it has been handed out */
    int game;
    gint64 played;
    GArray *known; /* scratch, of KnownGame */
} Schedule;

/* Counts the games that the ledger already has, and lists the rest. `pairings` holds indexes, or is
 * NULL for all. Call schedule_clear even if this fails. */
bool schedule_plan(Schedule *schedule, Contest *contest, const GArray *pairings, int games,
                   GError **error);
void schedule_clear(Schedule *schedule);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Schedule, schedule_clear)

/* The next of its `count` fixtures. */
Fixture schedule_next(Schedule *schedule);

/* Starts no match after the deadline, a monotonic time or 0. Results are committed twice a second.
 */
bool schedule_play(Schedule *schedule, Lanes *lanes, gint64 deadline, GError **error);
