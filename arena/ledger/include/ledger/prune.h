/* Limits a home's disk use by removing replays. */
#pragma once

#include "ledger/ledger.h"

typedef struct {
    gint64 removed, removed_bytes;
    gint64 strays; /* files that a killed process wrote and never recorded */
    /* Replays that have no row in this ledger, but were kept because they may belong to another
     * ledger. */
    gint64 unknown;
    gint64 kept, kept_bytes;
} Pruned;

/* Removes the replays of matches played at or before `played_by`, and then the oldest replays until
 * the rest fit in `most_bytes`. The matches' rows stay in the ledger. */
bool ledger_prune(Ledger *ledger, gint64 played_by, gint64 most_bytes, Pruned *pruned,
                  GError **error);
