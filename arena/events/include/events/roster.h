/* Who is to play in an event. */
#pragma once

#include "lookup/lookup.h"

typedef struct {
    GPtrArray *bots;
    GPtrArray *problems; /* the caller's: it gets a message for each that cannot take part */
    int unreachable;     /* how many of those failed through the host's trouble */
} Roster;

/* Looks up some BOTs, and those in a file with one a line, whose path may be NULL or "-". */
bool roster_gather(Roster *roster, const Lookup *lookup, char *const *names, const char *path,
                   GError **error);
void roster_clear(Roster *roster);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Roster, roster_clear)

/* Fails if any were unreachable. */
bool roster_check_whole(const Roster *roster, GError **error);
