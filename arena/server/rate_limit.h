/* Counts how many requests each account, such as a network address, has made in the current period.
 * Thread-safe. */
#pragma once

#include <glib.h>

typedef struct RateLimit RateLimit;

RateLimit *rate_limit_new(int seconds);
void rate_limit_free(RateLimit *rate_limit);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RateLimit, rate_limit_free)

/* Returns 0 if the account is under its limit, or else the seconds until it may ask again. */
int rate_limit_wait(RateLimit *rate_limit, const char *account, int most);

/* Like rate_limit_wait, but also counts the request if it is allowed. If `receipt` is not NULL,
 * passing the same receipt to rate_limit_refund undoes the count. */
int rate_limit_take(RateLimit *rate_limit, const char *account, int most, const char *receipt);
void rate_limit_refund(RateLimit *rate_limit, const char *receipt);
