/* Bounding a home's disk use, and saving it. */
#pragma once

#include "ledger/ledger.h"

typedef struct {
    gint64 removed, removed_bytes;
    gint64 strays; /* files that a killed run wrote and never recorded */
    gint64
        unknown; /* replays without a row that were kept, since the ledger may be the wrong one */
    gint64 kept, kept_bytes;
} Pruned;

/* Removes replays played at or before a time, then the oldest until the rest fit. Rows stay. */
bool ledger_prune(Ledger *ledger, gint64 played_by, gint64 most_bytes, Pruned *pruned,
                  GError **error);

typedef struct {
    gint64 replays;
    gint64 missing; /* not pruned, and yet not there */
    gint64 damaged;
    GPtrArray *problems; /* the caller's; it gets a message for each of the first few of those */
} Packed;

/* Writes one SQLite file: the ledger as of one moment, with every replay that it points at. Unless
 * `forced`, it replaces only an earlier backup of the same arena. */
bool ledger_backup(Ledger *ledger, const char *path, bool forced, Packed *packed, GError **error);

/* If this ledger is a restored backup, turns the replays in it into files again. */
bool ledger_unpack(Ledger *ledger, GError **error);
