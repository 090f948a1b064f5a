/* Stores and reads the history of the ladder's ranks. A `run` is one recorded update of the
 * standings, and a Move is a change in one bot's rank. Functions that return Moves leave out
 * retired bots. */
#pragma once

#include "ledger/ledger.h"
#include "model/history.h"

enum { LATEST_RUN = 0, THE_WEEK = 0 };

/* Returns a table from bot id to Ranking, with the standings just after the update `run`. Only the
 * rank, rating and version are filled in. */
GHashTable *ledger_places_after(Ledger *ledger, gint64 season, gint64 run);

/* Returns a table from bot id to Ranking for the bots that are on the ladder now. Only the version
 * is filled in. */
GHashTable *ledger_version_numbers(Ledger *ledger);

/* Returns the id of the update that this week's changes of rank are measured from. That is the
 * latest update from at least a week ago, or else the season's first. */
gint64 ledger_run_of_last_week(Ledger *ledger, gint64 season);

/* Returns a bot's latest rankings as an array of Ranking, oldest first. */
GPtrArray *ledger_places_of(Ledger *ledger, const char *bot, int most);

/* These two return an array of Move, newest first. The first lists the bots that overtook `bot`.
 * The second lists the changes of rank in the last `runs` updates of the standings. */
GPtrArray *ledger_passes_of(Ledger *ledger, const char *bot);
GPtrArray *ledger_moves_of_runs(Ledger *ledger, int runs);

/* Returns this week's changes of rank as an array of Move, starting with the biggest rise. */
GPtrArray *ledger_moves_of_week(Ledger *ledger, gint64 season);

/* Call the remaining functions inside a transaction. */
gint64 ledger_add_run(Ledger *ledger, gint64 season);
void ledger_add_place(Ledger *ledger, gint64 run, const Ranking *place);

/* Records that the bots whose ids are in `passers` overtook `bot`. Only the newest few such records
 * are kept for each bot. */
void ledger_add_passes(Ledger *ledger, gint64 run, const char *bot, const GPtrArray *passers);

/* Replaces the changes of rank that are stored for `run` with `moves`, an array of Move. Pass
 * THE_WEEK as `run` to replace this week's summary. */
void ledger_set_moves(Ledger *ledger, gint64 run, const GArray *moves);
