/* For the ledger's own files: runs the statements in sql/ by name.
 *
 * `types` has a letter for each parameter: i int, I gint64, d double, s string or NULL, b GBytes.
 */
#pragma once

#include "ledger/ledger.h"
#include "ledger/row.h"
#include "support/files.h"

#include <sqlite3.h>

struct Ledger {
    char *home, *path;
    sqlite3 *database;
    GHashTable *statements;
    Descriptor writer_lock;
    int patience_ms;
    bool is_copy; /* it stands in for one that is missing or cannot be written */
    GError *failure;
};

typedef sqlite3_stmt Query;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Query, sqlite3_reset)

/* These open a database as it is, without migrating it; the first does not even set it up. `path`
 * names it in messages. A failure sticks, as any other does. */
Ledger *ledger_connect_bare(const char *home, const char *path, const char *uri);
Ledger *ledger_connect(const char *home, const char *path, const char *uri);
Ledger *ledger_connect_read_only(const char *path);

/* Waits to be the only writer, until ledger_commit. */
void ledger_lock(Ledger *ledger);

/* Records SQLite's error as the ledger's failure, unless the status is a success. */
bool ledger_check(Ledger *ledger, int status);

/* The ledger owns the statement; hold it in a g_autoptr, which resets it. NULL after a failure. */
Query *query_start(Ledger *ledger, const char *name, const char *types, ...);

/* Binds more parameters, from position `first`. */
void query_bind(Ledger *ledger, Query *query, int first, const char *types, ...);

/* True while there is another row. */
bool query_next(Ledger *ledger, Query *query);

const char *query_text(Query *query, int column);

/* Runs a statement to its end, and gives the first column of its first row, or 0. */
gint64 query_run(Ledger *ledger, const char *name, const char *types, ...);

/* All rows, as an array of objects keyed by column name. */
json_t *query_rows(Ledger *ledger, const char *name, const char *types, ...);
