/* A try checks and plays a bot that a visitor has pasted. Tries are jobs, but they are kept in a
 * separate ledger in the home's tries/ folder. A try therefore never waits for the arena's write
 * lock, never makes a cached page stale, and is not backed up.
 *
 * Every function here takes the arena's ledger. Calling ledger_ok on the arena's ledger also
 * reports the failures of the tries' ledger. */
#pragma once

#include "ledger/ledger.h"
#include "model/job.h"
#include "model/match.h"

/* Anyone who knows the id of a try or of its match may see it. To make these ids impossible to
 * guess, they are twice as long as other job and match ids. */
enum { TRY_ID_DIGITS = 32 };

bool is_try_id(const char *text);

bool ledger_has_tries(const Ledger *ledger);

/* Opens or creates the tries' ledger. If that fails, it returns the arena's ledger with the failure
 * set, so that statements do nothing. */
Ledger *ledger_tries(Ledger *ledger);

/* Writes the match's replay and its row. Fails if the try has been erased. */
bool ledger_record_try_match(Ledger *ledger, const char *job_id, PlayedMatch *match, int tried_side,
                             GError **error);

/* Returns a try's matches as an array of MatchRecord, in the order in which they were recorded. */
GPtrArray *ledger_try_matches(Ledger *ledger, const char *job_id);

/* Returns NULL if there is no such match. `id` must be a complete id, and not a prefix. */
MatchRecord *ledger_find_try_match(Ledger *ledger, const char *id);

bool ledger_remove_try_match(Ledger *ledger, const char *id, GError **error);

/* Empties the write-ahead log of the tries' ledger. Until then, the log still holds the pasted text
 * of tries that have ended. */
bool ledger_forget_answers(Ledger *ledger, GError **error);

/* Removes the finished tries that are too old. Then, until the rest fit in `limits.bytes`, removes
 * the oldest try of the sender who uses the most space. The newest try is always kept. */
bool ledger_expire_tries(Ledger *ledger, TryLimits limits, GError **error);

/* Migrates the tries of release 0.1, and removes replays that a crash left without a row. */
bool ledger_tidy_tries(Ledger *ledger, GError **error);

/* Erases the tries that involve any of the bot ids or source hashes in `words`, and increases
 * `count` by the number of tries erased. This is safe while a server is running. */
bool ledger_erase_tries(Ledger *ledger, const GPtrArray *words, int *count, GError **error);
