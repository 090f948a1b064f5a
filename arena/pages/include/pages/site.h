/* Writes the read-only pages as a static site. */
#pragma once

#include "pages/pages.h"

typedef struct {
    const char *folder;
    const char *base_url; /* for link previews; may be empty */
    int replays_a_bot;
    bool forced;         /* allows replacing another arena's site */
    bool drops_old;      /* removes matches that were published but are no longer selected */
    GPtrArray *problems; /* receives a message for each damaged replay */
    const Brand *brand;
    const char *entry_url; /* may be NULL */
    double most_bytes;
    bool has_tries; /* whether the site offers tries, which run in the visitor's browser */
} SitePlan;

typedef struct {
    int written, unchanged, removed; /* numbers of files */
    int matches;
    int left_out; /* the number of matches left out to keep within the size limit */
    gint64 bytes;
} SiteCounts;

/* Writes the site. Stale files are removed, but only if an earlier build of the site wrote them. */
bool site_write(Ledger *ledger, const SitePlan *plan, SiteCounts *counts, GError **error);
