/* How fast each part of a match is shown. Half of all matches end in hundreds of ticks with no
 * blow. */
#pragma once

#include "replay/replay.h"

enum { TICKS_A_SECOND = 8 };

/* A stretch with no blow in or near it, and how many times faster to show it. */
typedef struct {
    int first, last;
    double speed;
} Lull;

bool tick_has_blow(const Tick *tick);

/* Of Lull, in order, among the ticks from `first` to `last`. */
GArray *pace_lulls(const Replay *replay, int first, int last);

/* The position that many ticks' worth of viewing time later. Position p is the start of tick p. */
double pace_advance(const GArray *lulls, double position, double beats);

/* The speed at a position: 1 outside any lull. */
double pace_speed(const GArray *lulls, double position);
