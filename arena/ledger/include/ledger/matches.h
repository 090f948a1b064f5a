/* Matches in the ledger. */
#pragma once

#include "ledger/ledger.h"
#include "model/match.h"

/* Belongs inside a transaction. The replay must already be safely on disk: see ledger/archive.h. */
void ledger_record_match(Ledger *ledger, const PlayedMatch *match, MatchKind kind);

/* True if it has a match that a contest would count in place of playing this one. */
bool ledger_has_match(Ledger *ledger, const MatchPlan *plan);

/* The match with this id, or with the only id that starts so. */
MatchRecord *ledger_find_match(Ledger *ledger, const char *id, GError **error);

/* `hashes` are source hashes, of which either bot must have one; NULL for any match. The list is of
 * MatchRecord, newest first, from below the match numbered `before`. */
GPtrArray *ledger_list_matches(Ledger *ledger, const GPtrArray *hashes, gint64 before,
                               gint64 limit);
gint64 ledger_count_matches(Ledger *ledger, const GPtrArray *hashes);

/* Of MatchRecord: a source's best match with a replay against each opponent, the best first. */
GPtrArray *ledger_best_matches(Ledger *ledger, gint64 source, gint64 rule_set, int limit);

/* The newest match with a replay in which this source faulted, or NULL. */
MatchRecord *ledger_newest_faulty_match(Ledger *ledger, gint64 source);

/* The source hashes of all that ever played under a name. */
GPtrArray *ledger_sources_named(Ledger *ledger, const char *name);
