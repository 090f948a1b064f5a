/* Looks up or fetches each sign-up's bot. An Arrival is the outcome for one sign-up. */
#pragma once

#include "events/roster.h"

typedef struct {
    const SignUp *sign_up;
    const Access *access;
    RepoUrl repo; /* set if the sign-up's bot is a valid URL */
    bool is_url;
    Fetched fetched; /* `fetched.bot` is set for paths and names too, not only for URLs */
    GError *problem;
    bool unreachable; /* the problem is the host's fault, and may be temporary */
} Arrival;

/* Returns an array of Arrival, in the order of `sign_ups`. Several URLs are fetched at once. */
GArray *arrivals_await(const Lookup *lookup, const GPtrArray *sign_ups);
