/* The bots' places from run to run of the ladder. No list has a retired bot. */
#pragma once

#include "ledger/ledger.h"
#include "model/history.h"

enum { LATEST_RUN = 0, THE_WEEK = 0 };

/* Of Ranking, by the bot's id, with only its rank, rating and version: as that run left them. */
GHashTable *ledger_places_after(Ledger *ledger, gint64 season, gint64 run);

/* The same, with only the version, of the bots that are on the ladder now. */
GHashTable *ledger_version_numbers(Ledger *ledger);

/* The one that the week's moves are counted from. */
gint64 ledger_run_of_last_week(Ledger *ledger, gint64 season);

/* Of Ranking: a bot's latest, oldest first. */
GPtrArray *ledger_places_of(Ledger *ledger, const char *bot, int most);

/* Of Move, newest first: who has passed a bot; and what the latest runs moved. */
GPtrArray *ledger_passes_of(Ledger *ledger, const char *bot);
GPtrArray *ledger_moves_of_runs(Ledger *ledger, int runs);

/* Of Move: the risers first. */
GPtrArray *ledger_moves_of_week(Ledger *ledger, gint64 season);

/* These belong inside a transaction. */
gint64 ledger_add_run(Ledger *ledger, gint64 season);
void ledger_add_place(Ledger *ledger, gint64 run, const Ranking *place);

/* Of ids. It drops the bot's oldest. */
void ledger_add_passes(Ledger *ledger, gint64 run, const char *bot, const GPtrArray *passers);

/* Of Move. They replace those of that run, which may be THE_WEEK. */
void ledger_set_moves(Ledger *ledger, gint64 run, const GArray *moves);
