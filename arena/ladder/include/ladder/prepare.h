/* Prepares the ladder for a tournament: starts a season if needed, and fetches the bots' latest
 * commits. */
#pragma once

#include "contest/contest.h"
#include "fetch/fetch.h"
#include "play/lanes.h"

typedef struct {
    bool new_season;
    const Rules *rules; /* for the new season; NULL keeps the last season's */
    int seeds;
    const Access *refresh; /* the settings for fetching every bot again; NULL to skip fetching */
    gint64 deadline;       /* the deadline of the whole tournament, or 0 for none */
    GPtrArray *notices, *problems;
    /* Set if several bots were refreshed, all of them failed, and at least one failure was not the
     * author's fault. */
    bool no_refresh_worked;
} LadderPlan;

Contest *ladder_prepare(Ledger *ledger, Lanes *lanes, LadderPlan *plan, GError **error);
