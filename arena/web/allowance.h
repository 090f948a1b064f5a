/* How many requests of one kind each address may make in an hour. Any thread may use it. */
#pragma once

#include <glib.h>

typedef struct Allowance Allowance;

Allowance *allowance_new(int most);
void allowance_free(Allowance *allowance);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Allowance, allowance_free)

/* Counts a request and gives 0, or else the seconds until the address may ask again. */
int allowance_take(Allowance *allowance, const char *address);
