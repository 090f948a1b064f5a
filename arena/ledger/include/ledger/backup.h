/* Saving a home in one file, and restoring it. */
#pragma once

#include "ledger/ledger.h"

typedef struct {
    gint64 replays;
    gint64 missing; /* Replays that were not pruned, but whose files are absent. */
    gint64 damaged;
    gint64 dropped; /* Replays in the previous backup that have since been pruned. */
    /* If many replays were dropped, the previous backup is kept under this path. Otherwise NULL. */
    char *set_aside;
    /* Owned by the caller. Receives a message for each of the first few missing or damaged
     * replays. */
    GPtrArray *problems;
} Packed;

typedef struct {
    const char *path;
    /* Allows any file at `path` to be replaced. By default, only an earlier backup of the same
     * arena may be replaced. */
    bool forced;
    const GPtrArray *files; /* Other files to include, as paths relative to the home. */
} BackupPlan;

/* Writes one SQLite file that holds a snapshot of the ledger and every replay that it refers to. */
bool ledger_backup(Ledger *ledger, const BackupPlan *plan, Packed *packed, GError **error);

/* Returns the time when the last backup of this home finished, or 0. */
gint64 last_backup_time(const char *home);

/* If this ledger is a restored backup, extracts its replays and settings into the home. */
bool ledger_unpack(Ledger *ledger, GError **error);
