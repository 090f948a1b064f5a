/* Saving a home in one file, and restoring it. */
#pragma once

#include "ledger/ledger.h"

typedef struct {
    gint64 replays;
    gint64 missing; /* not pruned, and yet not there */
    gint64 damaged;
    gint64 dropped;      /* that the backup before had, and that were pruned since */
    char *set_aside;     /* where that backup was kept, if those were many; or NULL */
    GPtrArray *problems; /* the caller's; it gets a message for each of the first few of those */
} Packed;

/* Writes one SQLite file: the ledger as of one moment, with every replay that it points at. Unless
 * `forced`, it replaces only an earlier backup of the same arena. */
bool ledger_backup(Ledger *ledger, const char *path, bool forced, Packed *packed, GError **error);

/* If this ledger is a restored backup, turns the replays in it into files again. */
bool ledger_unpack(Ledger *ledger, GError **error);
