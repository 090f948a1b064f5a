/* Who is to play in an event, with their code. */
#pragma once

#include "events/sign_ups.h"
#include "lookup/lookup.h"

typedef struct {
    GPtrArray *entries;
    GPtrArray *bots;     /* each entry's, or NULL for one that failed */
    GPtrArray *problems; /* a message for each that cannot take part, or needs a look */
    int unreachable;     /* how many failed through a host's trouble, and not their own */
} Roster;

Roster roster_begin(void);
void roster_clear(Roster *roster);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Roster, roster_clear)

/* Looks up or fetches each one's bot. */
bool roster_gather(Roster *roster, const Lookup *lookup, const GPtrArray *sign_ups, GError **error);

/* The versions that a saved event has, the best placed first. With a `top` above 0, only so many.
 */
bool roster_inherit(Roster *roster, Ledger *ledger, const Event *event, int top, GError **error);

/* Fails if any were unreachable. */
bool roster_check_whole(const Roster *roster, GError **error);
