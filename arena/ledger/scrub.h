/* Removes deleted data from the ledger's files. Unlike VACUUM, this needs no free disk space, and
 * it works in small batches, so other writers are never blocked for long. */
#pragma once

#include "ledger/ledger.h"

/* Moves the pages of the write-ahead log (WAL) into the database, and truncates the WAL. */
bool scrub_wal(Ledger *ledger, GError **error);

/* Empties the WAL, and zeroes the unused space in the middle of each table or index page. */
bool scrub_pages(Ledger *ledger, GError **error);
