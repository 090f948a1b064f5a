/* A venue is the event, season or bot through which a match is reached. It decides which names the
 * match's sides get. This is needed because several contests may count one match, and several
 * entries or bots may share one side's code. */
#pragma once

#include "model/event.h"

typedef enum { VENUE_NONE, VENUE_LADDER, VENUE_EVENT } VenueKind;

/* All the pointers in a Venue are borrowed. When several bots or entries share a side's code, the
 * side is named after one that is listed in `bots` or `entries`, if possible. These two arrays need
 * not be in the order of the sides. */
typedef struct {
    VenueKind kind;
    gint64 season;           /* A season of the ladder, or 0 for no particular season. */
    const char *bots[SIDES]; /* Bot ids. Each may be NULL. */
    const Event *event;
    int entries[SIDES]; /* Indexes of entries. Each may be NOBODY. */
} Venue;

static inline Venue venue_of_bot(const char *id) {
    return (Venue){.kind = VENUE_LADDER, .bots = {id}};
}

static inline Venue venue_of_event(const Event *event, int entry, int rival) {
    return (Venue){.kind = VENUE_EVENT, .event = event, .entries = {entry, rival}};
}

/* Finds the two entries of the venue's event that played a match, given the source hashes of its
 * sides. Returns false if either side has no entry. */
bool venue_entries(const Venue *venue, const char *const hashes[SIDES], int entries[SIDES]);

/* Returns the source hashes of the opponents that an entry met in a knockout. Returns NULL for a
 * league, where entries with the same code meet the same opponents. */
GPtrArray *event_rival_hashes(const Event *event, int entry);
