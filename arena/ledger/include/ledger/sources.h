/* The code and the rules that matches were played with, each kept once. */
#pragma once

#include "engine/rules.h"
#include "ledger/ledger.h"
#include "model/bot.h"
#include "model/identity.h"

/* Their numbers, or 0 if the ledger does not have them. */
gint64 ledger_find_source(Ledger *ledger, const char *hash);
gint64 ledger_find_rules(Ledger *ledger, const Rules *rules);

/* The widest visibility with which this code has ever come. Unknown code is private. */
Visibility ledger_source_visibility(Ledger *ledger, const char *hash);

/* The bot with that source hash and name, ready to play. */
Bot *ledger_load_bot(Ledger *ledger, const Identity *who, GError **error);

/* A source's own time for a match, in microseconds: its mean, or its latest if that is more. */
gint64 ledger_source_cost(Ledger *ledger, gint64 source);

/* These belong inside a transaction. The first two add a row only if there is none yet. */
gint64 ledger_store_source(Ledger *ledger, const Bot *bot);
gint64 ledger_store_rules(Ledger *ledger, const Rules *rules);
void ledger_reveal_source(Ledger *ledger, const char *hash, Visibility visibility);
void ledger_time_source(Ledger *ledger, gint64 source, gint64 own_us);

/* For a match that is still under way. */
void ledger_expect_cost(Ledger *ledger, const char *hash, gint64 own_us);
