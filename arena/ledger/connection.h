/* Internal to ledger/. Connects to one database without migrating it. */
#pragma once

#include "ledger/ledger.h"
#include "sql.h"

/* `path` names the database in messages. A failure to connect is remembered in the Ledger, like any
 * other failure. */
Ledger *ledger_connect(const char *home, const char *path, const char *uri);
Ledger *ledger_connect_read_only(const char *path);

/* Returns true if another process may have the database open. */
bool ledger_is_in_use(const char *path);

/* Waits for the write lock, and holds it until ledger_commit or ledger_unlock. */
void ledger_lock(Ledger *ledger);
void ledger_unlock(Ledger *ledger);

/* Sleeps long enough for a writer that is waiting for the lock to take it. */
void ledger_let_others_write(void);
