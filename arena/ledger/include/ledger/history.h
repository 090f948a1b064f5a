/* The bots' ranks from one run of the ladder to the next. The lists of moves leave out retired
 * bots. */
#pragma once

#include "ledger/ledger.h"
#include "model/history.h"

enum { LATEST_RUN = 0, THE_WEEK = 0 };

/* Returns a table from bot id to Ranking, as things stood after this run. Only the rank, rating and
 * version are filled in. */
GHashTable *ledger_places_after(Ledger *ledger, gint64 season, gint64 run);

/* Returns a table from bot id to Ranking for the bots that are on the ladder now. Only the version
 * is filled in. */
GHashTable *ledger_version_numbers(Ledger *ledger);

/* Returns the id of the run from which the week's moves are counted. */
gint64 ledger_run_of_last_week(Ledger *ledger, gint64 season);

/* Returns a bot's latest rankings as an array of Ranking, oldest first. */
GPtrArray *ledger_places_of(Ledger *ledger, const char *bot, int most);

/* These two return an array of Move, newest first. The first lists the bots that overtook `bot`,
 * and the second lists the moves in the latest runs. */
GPtrArray *ledger_passes_of(Ledger *ledger, const char *bot);
GPtrArray *ledger_moves_of_runs(Ledger *ledger, int runs);

/* Returns the week's moves as an array of Move, with the bots that rose first. */
GPtrArray *ledger_moves_of_week(Ledger *ledger, gint64 season);

/* Call the remaining functions inside a transaction. */
gint64 ledger_add_run(Ledger *ledger, gint64 season);
void ledger_add_place(Ledger *ledger, gint64 run, const Ranking *place);

/* Records that the bots whose ids are in `passers` overtook `bot`. Drops the bot's oldest such
 * records. */
void ledger_add_passes(Ledger *ledger, gint64 run, const char *bot, const GPtrArray *passers);

/* Replaces the moves of a run with `moves`, an array of Move. `run` may be THE_WEEK. */
void ledger_set_moves(Ledger *ledger, gint64 run, const GArray *moves);
