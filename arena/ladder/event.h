/* An event: a contest among given bots, which leaves the ladder alone. */
#pragma once

#include "ladder/contest.h"
#include "play/lanes.h"

typedef struct {
    const Rules *rules;
    gint64 first_seed;
    int seeds;
} EventPlan;

/* Takes the bots out of the array. A bot that does not load, or has the same code as an earlier
 * one, is left out, with a message in `problems`. */
Contest *event_open(Ledger *ledger, Lanes *lanes, GPtrArray *bots, const EventPlan *plan,
                    GPtrArray *problems, GError **error);

bool event_save(const Contest *contest, const char *name, GArray *standings, GError **error);
