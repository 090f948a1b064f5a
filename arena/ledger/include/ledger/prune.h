/* Bounding a home's disk use. */
#pragma once

#include "ledger/ledger.h"

typedef struct {
    gint64 removed, removed_bytes;
    gint64 strays;  /* files that a killed run wrote and never recorded */
    gint64 unknown; /* replays without a row that were kept: the ledger may be the wrong one */
    gint64 kept, kept_bytes;
} Pruned;

/* Removes replays played at or before a time, then the oldest until the rest fit. Rows stay. */
bool ledger_prune(Ledger *ledger, gint64 played_by, gint64 most_bytes, Pruned *pruned,
                  GError **error);
