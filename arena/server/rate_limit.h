/* How many requests each account, such as an address, has made in a period. Any thread may use it.
 */
#pragma once

#include <glib.h>

typedef struct RateLimit RateLimit;

RateLimit *rate_limit_new(int seconds);
void rate_limit_free(RateLimit *rate_limit);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RateLimit, rate_limit_free)

/* Gives 0, or else the seconds until the account may ask again. */
int rate_limit_wait(RateLimit *rate_limit, const char *account, int most);

/* The same, and it counts a request that it admits. With a receipt, that can be undone. */
int rate_limit_take(RateLimit *rate_limit, const char *account, int most, const char *receipt);
void rate_limit_refund(RateLimit *rate_limit, const char *receipt);
