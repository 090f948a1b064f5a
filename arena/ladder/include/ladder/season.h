/* The ladder is the ongoing contest, in the newest season, among the current versions of all bots
 * that are not retired. This folder gets bots onto the ladder (submission, trial and placement),
 * keeps them up to date with their repositories, and retires or erases them. This header starts and
 * loads seasons. */
#pragma once

#include "contest/contest.h"
#include "ledger/seasons.h"

/* Starts a season with `seeds` seeds: seed 0, which gives the classic starting positions, and the
 * rest at random. Old results are kept. The season is marked as unfinished until season_settle is
 * called. */
bool season_start(Ledger *ledger, const Rules *rules, int seeds, GError **error);

bool season_settle(Ledger *ledger, GError **error);

/* Starts the first season if there is none. If the engine's revision has changed, starts a new
 * season and says so in `notices`. */
bool season_ensure(Ledger *ledger, GPtrArray *notices, GError **error);

/* Sets `rules` to the newest season's rules, or to the standard rules if no season has begun. */
bool season_rules(Ledger *ledger, Rules *rules, GError **error);

/* Loads the newest season's ladder. If `source` is not 0, only that source's pairings are read. */
Contest *season_load(Ledger *ledger, gint64 source, GError **error);

/* Fails unless there has been a season with that number. */
bool season_check_number(Ledger *ledger, gint64 id, GError **error);

typedef struct {
    Season season;
    GArray *bots, *models; /* arrays of Standing */
} SeasonStandings;

/* Returns the current standings of the newest season, or the final standings of an earlier
 * season. */
SeasonStandings *season_standings(Ledger *ledger, gint64 id, GError **error);
void season_standings_free(SeasonStandings *standings);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SeasonStandings, season_standings_free)

/* Call this when a tournament has ended. Records the tournament for monitoring, and clears the
 * season's `unfinished` mark. */
bool season_note_tournament(const Contest *ladder, GError **error);
