#include "export/pace.h"

#include <math.h>

/* Ticks shown at full length before and after a blow, and the beats that any lull lasts. */
enum { LEAD_IN = 4, FOLLOW_THROUGH = 3, LULL_BEATS = 14 };

bool tick_has_blow(const Tick *tick) {
    return strike_landed(tick->strikes[0].outcome) || strike_landed(tick->strikes[1].outcome);
}

GArray *pace_lulls(const Replay *replay, int first, int last) {
    GArray *lulls = g_array_new(FALSE, FALSE, sizeof(Lull));
    int quiet_since = first;
    for (int tick = first; tick <= last; tick++) {
        if (tick < last && !tick_has_blow(replay_tick(replay, tick)))
            continue;
        Lull lull = {quiet_since + FOLLOW_THROUGH, tick - LEAD_IN - 1};
        lull.speed = (lull.last - lull.first + 1.0) / LULL_BEATS;
        if (lull.speed >= 1.5)
            g_array_append_val(lulls, lull);
        quiet_since = tick + 1;
    }
    return lulls;
}

/* The first lull that has not ended by this position, or NULL. */
static const Lull *next_lull(const GArray *lulls, double position) {
    for (guint i = 0; i < lulls->len; i++)
        if (g_array_index(lulls, Lull, i).last + 1 > position)
            return &g_array_index(lulls, Lull, i);
    return NULL;
}

double pace_speed(const GArray *lulls, double position) {
    const Lull *lull = next_lull(lulls, position);
    return lull && position >= lull->first ? lull->speed : 1;
}

double pace_advance(const GArray *lulls, double position, double beats) {
    const Lull *lull = next_lull(lulls, position);
    if (!lull || position < lull->first)
        return position + beats;
    return fmin(position + beats * lull->speed, fmax(lull->last + 1, position + beats));
}
