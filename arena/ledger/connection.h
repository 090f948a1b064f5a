/* For the ledger's own files: a connection to one database, as it is and without migrating it. */
#pragma once

#include "ledger/ledger.h"
#include "sql.h"

/* `path` names it in messages. A failure sticks, as any other does. */
Ledger *ledger_connect(const char *home, const char *path, const char *uri);
Ledger *ledger_connect_read_only(const char *path);

/* True if another process may have it open. */
bool ledger_is_in_use(const char *path);

/* Waits to be the only writer, until ledger_commit or ledger_unlock. */
void ledger_lock(Ledger *ledger);
void ledger_unlock(Ledger *ledger);

/* Sleeps long enough for a writer that is waiting for the lock to take it. */
void ledger_let_others_write(void);
