/* The ladder: the current version of every bot that is not retired, in the newest season. */
#pragma once

#include "contest/contest.h"
#include "ledger/seasons.h"

/* Starts a season with the classic start and `seeds` - 1 drawn at random. Old results stay. It is
 * unfinished until season_settle. */
bool season_start(Ledger *ledger, const Rules *rules, int seeds, GError **error);

bool season_settle(Ledger *ledger, GError **error);

/* Starts the first season if there is none, and a new one if the engine's revision has changed,
 * which adds to `notices`. */
bool season_ensure(Ledger *ledger, GPtrArray *notices, GError **error);

/* The season's rules, or the standard ones before the first. */
bool season_rules(Ledger *ledger, Rules *rules, GError **error);

/* With a `source` other than 0, only that competitor's pairings are read. */
Contest *season_load(Ledger *ledger, gint64 source, GError **error);

/* Fails unless there has been a season with that number. */
bool season_check_number(Ledger *ledger, gint64 id, GError **error);

typedef struct {
    Season season;
    GArray *bots, *models; /* of Standing */
} SeasonStandings;

/* Of the newest season as it is now, or of an earlier one as it ended. */
SeasonStandings *season_standings(Ledger *ledger, gint64 id, GError **error);
void season_standings_free(SeasonStandings *standings);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SeasonStandings, season_standings_free)

/* Once a tournament has ended: tells monitors, and settles the season. */
bool season_note_tournament(const Contest *ladder, GError **error);
