/* What came of asking for each sign-up's bot. */
#pragma once

#include "events/roster.h"

typedef struct {
    const SignUp *sign_up;
    const Access *access;
    RepoUrl repo; /* if it is a valid URL */
    bool is_url;
    Fetched fetched; /* its bot is set for any kind of BOT */
    GError *problem;
    bool unreachable; /* the problem is a host's, and may pass */
} Arrival;

/* Of Arrival, in order. URLs are fetched several at once. */
GArray *arrivals_await(const Lookup *lookup, const GPtrArray *sign_ups);
