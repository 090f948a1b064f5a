/* For the ledger's own files: runs the statements in sql/ by name.
 *
 * `types` has a letter for each parameter: i int, I gint64, d double, s string or NULL, b GBytes.
 */
#pragma once

#include "ledger/connection.h"
#include "ledger/ledger.h"
#include "ledger/row.h"

#define ledger_check sql_check
typedef sqlite3_stmt Query;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Query, sqlite3_reset)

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
