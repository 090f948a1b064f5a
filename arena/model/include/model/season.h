/* A season is a period of the ladder with one set of rules and seeds. */
#pragma once

#include "engine/rules.h"

#include <glib.h>

enum { MOST_SEEDS = 1000, STANDARD_SEEDS = 10 };

typedef struct {
    /* 0 if no season has begun yet. Such a Season has the standard rules and no seeds. */
    gint64 id;
    int engine_revision; /* The engine's revision when the season began. */
    gint64 rule_set;     /* The id of the season's rules in the ledger. */
    Rules rules;
    GArray *seeds;               /* An array of gint64, in ascending order. */
    gint64 started_at, ended_at; /* `ended_at` is 0 for the current season. */
    /* Set when the season's players were not recorded, and were worked out from its matches
     * later. */
    bool rebuilt;
    bool unfinished; /* Set when the command that began the season did not finish. */
} Season;

/* The note that is shown with a season whose `rebuilt` flag is set. */
#define REBUILT_SEASON_NOTE                                                                        \
    "This season ended before the ledger recorded who was in one, so it is rebuilt from its "      \
    "matches. Each bot has the newest version that played in it. The ledger cannot tell "          \
    "which bots had left or gone back to an older version by its end, so the ratings may "         \
    "differ from those of the time."

static inline void season_clear(Season *season) {
    g_clear_pointer(&season->seeds, g_array_unref);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Season, season_clear)
