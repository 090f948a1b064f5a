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

typedef struct {
    const char *path;
    bool forced;            /* or else it replaces only an earlier backup of the same arena */
    const GPtrArray *files; /* more of the home's, by their paths from it */
} BackupPlan;

/* Writes one SQLite file: the ledger as of one moment, with every replay that it points at. */
bool ledger_backup(Ledger *ledger, const BackupPlan *plan, Packed *packed, GError **error);

/* When the last backup of this home ended, or 0. */
gint64 last_backup_time(const char *home);

/* If this ledger is a restored backup, writes out the replays and settings in it. */
bool ledger_unpack(Ledger *ledger, GError **error);
