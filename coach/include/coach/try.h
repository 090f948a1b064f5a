/* The terms of a try, which are the same on a server and in a browser. */
#pragma once

#include "coach/scorecard.h"

enum {
    TRY_EXAMPLE_SEEDS = 2, /* always the same ones, so that one try can be held against the next */
    TRY_OWN_SECONDS = 8,   /* no game starts once both sides together have thought for so long */
    TRY_SECONDS = 30,
};

/* Why it got fewer games than were planned, or NULL if it got them all. */
char *try_explain_fewer(const Scorecard *card, double own_seconds, double opponents_seconds);
