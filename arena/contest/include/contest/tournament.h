/* Runs a tournament, which plays the matches that a contest lacks. A lock ensures that a home has
 * only one tournament at a time. */
#pragma once

#include "contest/schedule.h"

typedef struct {
    guint opponents; /* how many opponents each bot gets; 0 for a round robin */
    Lanes *lanes;
    gint64 deadline;       /* the monotonic time after which no match starts, or 0 */
    bool adds_no_pairings; /* play only the pairings that the contest already has */
} TournamentPlan;

/* Counts of the matches in the contest's pairings. */
typedef struct {
    gint64 played, reused, unplayed;
} TournamentCounts;

bool tournament_run(Contest *contest, const TournamentPlan *plan, TournamentCounts *counts,
                    GError **error);

/* Returns a file descriptor that holds the lock. On failure returns -1, and the error names the
 * lock's holder if there is one. The kernel releases the lock if this process dies. */
int tournament_lock(const char *home, GError **error);
