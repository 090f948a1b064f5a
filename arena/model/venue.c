#include "model/venue.h"

#include "support/text.h"

static bool has_code(const Event *event, int entry, const char *hash) {
    return entry >= 0 && entry < event->entrants &&
           g_strcmp0(entry_at(event->entries, entry)->who.source_hash, hash) == 0;
}

static int preference(const Venue *venue, int entry) {
    return entry == venue->entries[0] || entry == venue->entries[1];
}

static void choose_tie(const Venue *venue, const char *const hashes[SIDES], int entries[SIDES]) {
    int best = -1;
    for (guint i = 0; i < venue->event->ties->len; i++)
        for (int first = 0; first < SIDES; first++) {
            const int *sides = event_tie(venue->event, i)->sides;
            int merit = preference(venue, sides[0]) + preference(venue, sides[1]);
            if (merit <= best || !has_code(venue->event, sides[first], hashes[0]) ||
                !has_code(venue->event, sides[1 - first], hashes[1]))
                continue;
            best = merit;
            entries[0] = sides[first];
            entries[1] = sides[1 - first];
        }
}

bool venue_entries(const Venue *venue, const char *const hashes[SIDES], int entries[SIDES]) {
    for (int side = 0; side < SIDES; side++) {
        entries[side] = event_entry_with(venue->event, hashes[side]);
        for (int listed = 0; listed < SIDES; listed++)
            if (has_code(venue->event, venue->entries[listed], hashes[side]))
                entries[side] = venue->entries[listed];
    }
    choose_tie(venue, hashes, entries);
    return entries[0] != NOBODY && entries[1] != NOBODY;
}

GPtrArray *event_rival_hashes(const Event *event, int entry) {
    GPtrArray *hashes = event->format == EVENT_KNOCKOUT ? texts_new() : NULL;
    for (guint i = 0; hashes && i < event->ties->len; i++) {
        const int *sides = event_tie(event, i)->sides;
        if (sides[1] != NOBODY && (sides[0] == entry || sides[1] == entry))
            texts_add(hashes, "%s",
                      entry_at(event->entries, sides[0] + sides[1] - entry)->who.source_hash);
    }
    return hashes;
}
