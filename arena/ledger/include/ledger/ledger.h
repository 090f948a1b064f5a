/* The ledger is the SQLite database in a home folder, which records an arena's bots, matches,
 * seasons, events and jobs. The ledger/ folder holds the code that reads and writes this database
 * and the replay files beside it. Its SQL statements are in sql/.
 *
 * Use a Ledger from one thread only. A Ledger remembers its first failure, and later statements do
 * nothing until ledger_ok or ledger_commit reports that failure. A series of statements therefore
 * needs only one check, at the end. A function without a GError parameter leaves its failure for
 * the next function that has one. */
#pragma once

#include "support/error.h"

typedef struct Ledger Ledger;

void ledger_close(Ledger *ledger);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Ledger, ledger_close)

const char *ledger_home(const Ledger *ledger);

/* Returns the id that distinguishes this arena from others. Returns NULL for a backup that an
 * earlier release wrote. */
char *ledger_arena_id(Ledger *ledger);

/* Returns the arena's secret: random digits that only this arena and its backups have. Returns NULL
 * after a failure. */
char *ledger_secret(Ledger *ledger);

/* Returns the name of the sandbox that the arena's server last used, or NULL if no server has
 * run. */
char *ledger_server_sandbox(Ledger *ledger);
/* Call this inside a transaction. */
void ledger_set_server_sandbox(Ledger *ledger, const char *sandbox);

/* Sets how long a write waits for another writer. The default is one minute. */
void ledger_set_patience(Ledger *ledger, int milliseconds);

/* All writes must happen between these two calls. ledger_commit rolls back if any statement
 * failed. */
void ledger_begin(Ledger *ledger);
bool ledger_commit(Ledger *ledger, GError **error);

/* Commits, lets any waiting writer take its turn, and begins a new transaction. If the commit
 * fails, no transaction is left open. */
bool ledger_pause(Ledger *ledger, GError **error);

bool ledger_ok(Ledger *ledger, GError **error);

/* Returns a number that rises whenever another connection commits. */
gint64 ledger_data_version(Ledger *ledger);

/* Returns a new random id of lower-case hexadecimal digits. */
char *ledger_new_id(int digits);
