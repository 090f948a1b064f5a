/* The ledger: the SQLite database in a home folder, beside the replays.
 *
 * A Ledger serves one thread. Its first failure sticks, and makes later statements do nothing,
 * until ledger_ok or ledger_commit reports it: so a run of statements needs only one check, at its
 * end. A caller that takes no error leaves it for the next that does. */
#pragma once

#include "support/error.h"

typedef struct Ledger Ledger;

void ledger_close(Ledger *ledger);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Ledger, ledger_close)

const char *ledger_home(const Ledger *ledger);

/* What tells this arena from others. NULL for a backup that an earlier release wrote. */
char *ledger_arena_id(Ledger *ledger);

/* Random digits that only this arena and its backups have. NULL after a failure. */
char *ledger_secret(Ledger *ledger);

/* The sandbox that the arena's server last used, or NULL if no server has run. */
char *ledger_server_sandbox(Ledger *ledger);
/* Call this inside a transaction. */
void ledger_set_server_sandbox(Ledger *ledger, const char *sandbox);

/* How long a write waits for another writer: at first, a minute. */
void ledger_set_patience(Ledger *ledger, int milliseconds);

/* Every write goes between these two. Commit rolls back if anything failed. */
void ledger_begin(Ledger *ledger);
bool ledger_commit(Ledger *ledger, GError **error);

/* Commits, lets any waiting writer in, and begins again. If it fails, no transaction is open. */
bool ledger_pause(Ledger *ledger, GError **error);

bool ledger_ok(Ledger *ledger, GError **error);

/* Rises whenever another connection has committed. */
gint64 ledger_data_version(Ledger *ledger);

/* A new random id of lower-case hexadecimal digits. */
char *ledger_new_id(int digits);
