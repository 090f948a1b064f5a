/* A Roster lists the entries of an event, with each entry's bot. */
#pragma once

#include "events/sign_ups.h"
#include "lookup/lookup.h"

typedef struct {
    GPtrArray *entries;
    GPtrArray *bots;     /* each entry's Bot, or NULL for an entry that failed */
    GPtrArray *problems; /* messages about entries that cannot take part or need attention */
    int unreachable;     /* how many entries failed through a host's fault, not their own */
} Roster;

Roster roster_begin(void);
void roster_clear(Roster *roster);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Roster, roster_clear)

/* Looks up or fetches the bot of each sign-up, and adds it to the roster. */
bool roster_gather(Roster *roster, const Lookup *lookup, const GPtrArray *sign_ups, GError **error);

/* Adds the bot versions from a saved event to the roster, best placed first. If `top` is above 0,
 * only the first `top` entries are taken. */
bool roster_inherit(Roster *roster, Ledger *ledger, const Event *event, int top, GError **error);

/* Fails if any entry's bot was unreachable. */
bool roster_check_whole(const Roster *roster, GError **error);
