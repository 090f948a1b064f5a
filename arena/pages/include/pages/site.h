/* The read-only pages, as static files. */
#pragma once

#include "pages/pages.h"

typedef struct {
    const char *folder;
    const char *base_url; /* for link previews; may be empty */
    int replays_a_bot;
    bool forced;         /* it may replace another arena's site */
    bool drops_old;      /* matches that were published, and are no longer among the best */
    GPtrArray *problems; /* gets a message for each damaged replay */
    const Brand *brand;
    const char *entry_url; /* or NULL */
    double most_bytes;
    bool has_tries; /* which the visitor's browser plays */
} SitePlan;

typedef struct {
    int written, unchanged, removed; /* files */
    int matches;
    int left_out; /* matches, for the sake of its size */
    gint64 bytes;
} SiteCounts;

/* It removes only files that an earlier run wrote. */
bool site_write(Ledger *ledger, const SitePlan *plan, SiteCounts *counts, GError **error);
