/* The ladder, made ready for a tournament. */
#pragma once

#include "contest/contest.h"
#include "fetch/fetch.h"
#include "play/lanes.h"

typedef struct {
    bool new_season;
    const Rules *rules; /* for the new season; NULL keeps the last season's */
    int seeds;
    const Access *refresh; /* how to fetch every bot again first; or NULL not to */
    gint64 deadline;       /* of the whole tournament, or 0 */
    GPtrArray *notices, *problems;
    /* Set if several bots were refreshed, all failed, and not only by their authors' doing. */
    bool no_refresh_worked;
} LadderPlan;

Contest *ladder_prepare(Ledger *ledger, Lanes *lanes, LadderPlan *plan, GError **error);
