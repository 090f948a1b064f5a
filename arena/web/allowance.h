/* How many requests each account, such as an address, has made in a period. Any thread may use it.
 */
#pragma once

#include <glib.h>

typedef struct Allowance Allowance;

Allowance *allowance_new(int seconds);
void allowance_free(Allowance *allowance);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Allowance, allowance_free)

/* Counts a request and gives 0, or else the seconds until the account may ask again. */
int allowance_take(Allowance *allowance, const char *account, int most);
