/* The ladder: the current version of every bot that is not retired, in the newest season. */
#pragma once

#include "contest/contest.h"

/* Starts a season with the classic start and `seeds` - 1 drawn at random. Old results stay. */
bool season_start(Ledger *ledger, const Rules *rules, int seeds, GError **error);

/* Starts the first season if there is none, and a new one if the engine's revision has changed,
 * which adds to `notices`. */
bool season_ensure(Ledger *ledger, GPtrArray *notices, GError **error);

/* The season's rules, or the standard ones before the first. */
bool season_rules(Ledger *ledger, Rules *rules, GError **error);

/* With a `source` other than 0, only that competitor's pairings are read. */
Contest *season_load(Ledger *ledger, gint64 source, GError **error);
