/* For lanes.c: one lane, which is a sandbox on one core, and how it plays a match. */
#pragma once

#include "play/tier.h"

typedef struct Lane Lane;

struct Lane {
    const char *sandbox_choice;
    Sandbox *sandbox; /* started when first needed */
    int core;
    int tier;   /* the tier of the match in hand */
    gint64 end; /* the monotonic time at which that match is abandoned, or 0 */
    /* Optional. Told when that match outgrows its tier, after the lane has moved to the new one.
     */
    void (*found_slow)(Lane *lane, const SlowMatch *slow);
    /* The rest is for whoever runs the lane. */
    struct Lanes *lanes;
    GThread *thread;
    bool aside;
};

/* For the lane's own thread, around its matches. */
void lane_enter(Lane *lane);
void lane_leave(Lane *lane);

/* Moves a lane that has entered to another tier. */
void lane_set_tier(Lane *lane, int tier);

/* NULL with no error if the match was abandoned. */
PlayedMatch *lane_play(Lane *lane, const MatchPlan *plan, GError **error);
