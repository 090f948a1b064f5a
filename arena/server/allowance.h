/* How many requests each account, such as an address, has made in a period. Any thread may use it.
 */
#pragma once

#include <glib.h>

typedef struct Allowance Allowance;

Allowance *allowance_new(int seconds);
void allowance_free(Allowance *allowance);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Allowance, allowance_free)

/* Gives 0, or else the seconds until the account may ask again. */
int allowance_wait(Allowance *allowance, const char *account, int most);

/* The same, and it counts a request that it admits. With a receipt, that can be undone. */
int allowance_take(Allowance *allowance, const char *account, int most, const char *receipt);
void allowance_refund(Allowance *allowance, const char *receipt);
