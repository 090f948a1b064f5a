/* An event: a contest among given bots, which leaves the ladder alone. */
#pragma once

#include "contest/contest.h"
#include "events/roster.h"
#include "play/lanes.h"

typedef struct {
    const Rules *rules;
    gint64 first_seed;
    int seeds;
} EventPlan;

/* Takes the bots out of the roster. One that does not load, or has the same code as an earlier one,
 * is left out, with a message among its problems. Fails unless two remain. */
Contest *event_open(Ledger *ledger, Lanes *lanes, Roster *roster, const EventPlan *plan,
                    GError **error);

bool event_save(const Contest *contest, const char *name, GArray *standings, GError **error);
