/* Matches in the ledger, with the sources and rules that they were played with. */
#pragma once

#include "ledger/ledger.h"
#include "ledger/row.h"
#include "play/match.h"

/* These belong inside a transaction. The first two add a row only if there is none yet. */
gint64 ledger_store_source(Ledger *ledger, const Bot *bot);
gint64 ledger_store_rules(Ledger *ledger, const Rules *rules);

void ledger_time_source(Ledger *ledger, gint64 source, const Usage *usage);

/* For a match that is still under way. */
void ledger_expect_cost(Ledger *ledger, const char *hash, gint64 own_us);

/* The match's replay must already be safely on disk: see ledger/archive.h. */
void ledger_record_match(Ledger *ledger, const PlayedMatch *match, const char *kind);

/* A source's own time for a match, in microseconds: its mean, or its latest if that is more. */
gint64 ledger_source_cost(Ledger *ledger, gint64 source);

/* 0 if the ledger has no such source. */
gint64 ledger_find_source(Ledger *ledger, const char *hash);

/* True if it has a match with these sources, sides, seed and rules, from this engine revision. */
bool ledger_has_match(Ledger *ledger, const MatchPlan *plan);

/* 0 if no match or season has had these rules. */
gint64 ledger_find_rules(Ledger *ledger, const Rules *rules);

Program *ledger_load_source(Ledger *ledger, const char *hash, GError **error);

/* The row of the match with this id, or with the only id that starts so. */
json_t *ledger_find_match(Ledger *ledger, const char *id, GError **error);

/* `hashes` is an array of source hashes, of which either bot must have one; NULL for any match.
 * Rows come newest first, from below the match numbered `before`. */
json_t *ledger_list_matches(Ledger *ledger, const json_t *hashes, gint64 before, gint64 limit);
gint64 ledger_count_matches(Ledger *ledger, const json_t *hashes);

/* The newest match with a replay in which this source faulted, or NULL. */
json_t *ledger_newest_faulty_match(Ledger *ledger, gint64 source);

/* The source hashes of all that ever played under a name. */
json_t *ledger_sources_named(Ledger *ledger, const char *name);

Result match_row_result(const json_t *row);

/* A row as commands print it. */
json_t *match_row_json(const Ledger *ledger, const json_t *row);
