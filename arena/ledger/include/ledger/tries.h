/* Tries are jobs, but they are kept in a ledger of their own, in the home's tries/ folder. So a try
 * never waits for the arena's writer, makes no cached page stale, and is in no backup.
 *
 * Every function here takes the arena's ledger, whose ledger_ok also reports the failures of the
 * tries' ledger. */
#pragma once

#include "ledger/ledger.h"
#include "model/job.h"
#include "model/match.h"

/* Whoever knows the id of a try or of its match may see it, so these ids are twice as long. */
enum { TRY_ID_DIGITS = 32 };

bool is_try_id(const char *text);

bool ledger_has_tries(const Ledger *ledger);

/* Opens or creates the tries' ledger. If that fails, it returns the arena's ledger with the failure
 * set, so that statements do nothing. */
Ledger *ledger_tries(Ledger *ledger);

/* Writes the match's replay and its row. Fails if the try has been erased. */
bool ledger_record_try_match(Ledger *ledger, const char *job_id, PlayedMatch *match, int tried_side,
                             GError **error);

/* Of MatchRecord, in the order that they were recorded. */
GPtrArray *ledger_try_matches(Ledger *ledger, const char *job_id);

/* NULL if there is none. It takes only a whole id. */
MatchRecord *ledger_find_try_match(Ledger *ledger, const char *id);

bool ledger_remove_try_match(Ledger *ledger, const char *id, GError **error);

/* Empties the write-ahead log, which still holds the answers of tries that have ended. */
bool ledger_forget_answers(Ledger *ledger, GError **error);

/* Removes the ended tries that are too old. Then, until the rest fit on the disk, it removes the
 * oldest try of the sender who takes the most space. The newest try always stays. */
bool ledger_expire_tries(Ledger *ledger, TryLimits limits, GError **error);

/* Migrates the tries of release 0.1, and removes replays that a crash left without a row. */
bool ledger_tidy_tries(Ledger *ledger, GError **error);

/* Erases the tries that involve any of these bot ids or source hashes, even beside a running
 * server. Adds their number to `count`. */
bool ledger_erase_tries(Ledger *ledger, const GPtrArray *words, int *count, GError **error);
