/* One run of a contest, and the lock that admits one run at a time. */
#pragma once

#include "contest/schedule.h"

typedef struct {
    guint opponents; /* for each bot; 0 for a round robin */
    Lanes *lanes;
    gint64 deadline;       /* the monotonic time after which no match starts, or 0 */
    bool adds_no_pairings; /* it plays those that the contest has */
} TournamentPlan;

/* Of the matches in the contest's pairings. */
typedef struct {
    gint64 played, reused, unplayed;
} TournamentCounts;

bool tournament_run(Contest *contest, const TournamentPlan *plan, TournamentCounts *counts,
                    GError **error);

/* Gives a descriptor that holds the lock, or -1 and who has it. The kernel frees it if we die. */
int tournament_lock(const char *home, GError **error);
