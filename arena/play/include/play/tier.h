/* Matches fall into tiers by how long they take, and on each core the slower give way to the
 * quicker. The clock charges a bot nothing for the wait, so no result changes. */
#pragma once

#include "play/match.h"

/* The first holds ordinary bots, and the last those that use most of every tick. */
enum { TIER_COUNT = 4, SLOWEST_TIER = TIER_COUNT - 1 };

/* A match under way that has outgrown its tier. */
typedef struct {
    MatchPlan plan;
    /* The own time that a side is heading for; 0 if it is not the cause. */
    gint64 expected_us[SIDES];
} SlowMatch;

/* The tier of a bot that takes this much of its own time in a match. */
int tier_of_cost(gint64 own_us);

/* Counts a match of this tier as under way on a core, or with -1 as no longer so. */
void tier_count(int core, int tier, int change);

/* How long a match should rest after a tick that took this much CPU: 0 if nothing quicker is on its
 * core. */
gint64 tier_rest_us(int core, int tier, gint64 cpu_us);
