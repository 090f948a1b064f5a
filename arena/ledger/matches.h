/* Matches in the ledger, with the sources and rules that they were played with. */
#pragma once

#include "ledger/ledger.h"
#include "ledger/row.h"
#include "ledger/sources.h"
#include "play/match.h"

json_t *ledger_best_matches(Ledger *ledger, gint64 source, gint64 rule_set, int limit);

/* The match's replay must already be safely on disk: see ledger/archive.h. */
void ledger_record_match(Ledger *ledger, const PlayedMatch *match, const char *kind);

/* True if it has a match with these sources, sides, seed and rules, from this engine revision. */
bool ledger_has_match(Ledger *ledger, const MatchPlan *plan);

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
