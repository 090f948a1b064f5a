/* The place that a match is reached from, which names its sides. Several contests may count one
 * match, and several entries or bots may share one side's code. */
#pragma once

#include "model/event.h"

typedef enum { VENUE_NONE, VENUE_LADDER, VENUE_EVENT } VenueKind;

/* It borrows all that it has. Of those who share a side's code, it prefers the ones that it lists,
 * in either order. */
typedef struct {
    VenueKind kind;
    gint64 season;           /* of the ladder; 0 for no one season */
    const char *bots[SIDES]; /* ids, or NULL */
    const Event *event;
    int entries[SIDES]; /* or NOBODY */
} Venue;

static inline Venue venue_of_bot(const char *id) {
    return (Venue){.kind = VENUE_LADDER, .bots = {id}};
}

static inline Venue venue_of_event(const Event *event, int entry, int rival) {
    return (Venue){.kind = VENUE_EVENT, .event = event, .entries = {entry, rival}};
}

/* The entries whose match this is, from the hashes of its sides. False if the event has none. */
bool venue_entries(const Venue *venue, const char *const hashes[SIDES], int entries[SIDES]);

/* The hashes of those that an entry met in a knockout. NULL in a league, where twins meet alike. */
GPtrArray *event_rival_hashes(const Event *event, int entry);
