/* Matches are grouped into tiers by how long they take. On each core, matches in slower tiers pause
 * to let faster matches run. Bots are not charged for the pauses, so no result changes. */
#pragma once

#include "play/match.h"

/* Tier 0 holds ordinary bots. The last tier holds bots that use most of their time on every
 * tick. */
enum { TIER_COUNT = 4, SLOWEST_TIER = TIER_COUNT - 1 };

/* A running match that has turned out to be too slow for its tier. */
typedef struct {
    MatchPlan plan;
    /* Each bot's projected `own_us` for the whole match, or 0 if that bot is not the slow one. */
    gint64 expected_us[SIDES];
} SlowMatch;

/* Returns the tier of a bot whose total thinking time in a match is `own_us`. */
int tier_of_cost(gint64 own_us);

/* Updates the count of running matches of this tier on a core. `change` is 1 or -1. */
void tier_count(int core, int tier, int change);

/* Returns how long a match should pause after a tick that used `cpu_us` of CPU time. Returns 0 if
 * no faster match is running on its core. */
gint64 tier_rest_us(int core, int tier, gint64 cpu_us);
