/* The bots' code and the rule sets that matches were played with. Each is stored only once. */
#pragma once

#include "engine/rules.h"
#include "ledger/ledger.h"
#include "model/bot.h"
#include "model/identity.h"

/* These two return the id of the source or rule set, or 0 if the ledger does not have it. */
gint64 ledger_find_source(Ledger *ledger, const char *hash);
gint64 ledger_find_rules(Ledger *ledger, const Rules *rules);

/* Returns the most public visibility that this code has ever had. Code that the ledger does not
 * have is private. */
Visibility ledger_source_visibility(Ledger *ledger, const char *hash);

/* Returns a bot that is ready to play, with the source hash and name of `who`. */
Bot *ledger_load_bot(Ledger *ledger, const Identity *who, GError **error);

/* Returns the time that a source takes in one match, in microseconds. This is the mean over its
 * matches, or the time of its latest match if that is longer. */
gint64 ledger_source_cost(Ledger *ledger, gint64 source);

/* Call the remaining functions inside a transaction. The first two add a row only if there is none
 * yet, and return its id. */
gint64 ledger_store_source(Ledger *ledger, const Bot *bot);
gint64 ledger_store_rules(Ledger *ledger, const Rules *rules);
void ledger_reveal_source(Ledger *ledger, const char *hash, Visibility visibility);
void ledger_time_source(Ledger *ledger, gint64 source, gint64 own_us);

/* Replaces the recorded time of a source's latest match with an estimate from a match that is still
 * being played. */
void ledger_expect_cost(Ledger *ledger, const char *hash, gint64 own_us);
