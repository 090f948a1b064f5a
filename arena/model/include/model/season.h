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
    GArray *seeds;               /* of gint64, rising */
    gint64 started_at, ended_at; /* the newest has not ended, and has 0 */
    bool rebuilt;                /* its players were worked out afterwards, and not recorded */
    bool unfinished;             /* the command that began it did not come to its end */
} Season;

/* What to tell whoever reads such a season. */
#define REBUILT_SEASON_NOTE                                                                        \
    "This season ended before the ledger recorded who was in one, so it is rebuilt from its "      \
    "matches. Each bot has the newest version that played in it. The ledger cannot tell "          \
    "which bots had left or gone back to an older version by its end, so the ratings may "         \
    "differ from those of the time."

static inline void season_clear(Season *season) {
    g_clear_pointer(&season->seeds, g_array_unref);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Season, season_clear)
