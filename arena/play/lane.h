/* One lane, with its sandbox and CPU core, and how it plays a match. Only lanes.c uses this. */
#pragma once

#include "play/tier.h"

typedef struct Lane Lane;

struct Lane {
    const char *sandbox_choice;
    Sandbox *sandbox; /* started when first needed */
    int core;
    int tier;   /* the tier of the current match */
    gint64 end; /* the monotonic time at which the current match is abandoned, or 0 */
    /* Optional. Called when the current match turns out to be too slow for its tier, after the lane
     * has moved to the new tier. */
    void (*found_slow)(Lane *lane, const SlowMatch *slow);
    /* The remaining fields belong to lanes.c. */
    struct Lanes *lanes;
    GThread *thread;
    bool aside;
};

/* Call these on the lane's own thread, before its first match and after its last. */
void lane_enter(Lane *lane);
void lane_leave(Lane *lane);

/* Moves a lane to another tier. Call this only between lane_enter and lane_leave. */
void lane_set_tier(Lane *lane, int tier);

/* Returns NULL with no error if the match was abandoned. */
PlayedMatch *lane_play(Lane *lane, const MatchPlan *plan, GError **error);
