/* A stretch of the ladder with one set of rules and seeds. */
#pragma once

#include "engine/rules.h"

#include <glib.h>

enum { MOST_SEEDS = 1000, STANDARD_SEEDS = 10 };

typedef struct {
    gint64 id;           /* 0 before the first season, which has the standard rules and no seeds */
    int engine_revision; /* that it began under */
    gint64 rule_set;     /* its rules' number in the ledger */
    Rules rules;
    GArray *seeds; /* of gint64, rising */
} Season;

static inline void season_clear(Season *season) {
    g_clear_pointer(&season->seeds, g_array_unref);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Season, season_clear)
