/* Removes deleted data from the ledger's files. Unlike VACUUM, this needs no free disk space, and
 * it blocks other writers only briefly each time. */
#pragma once

#include "ledger/ledger.h"

/* Moves the pages of the write-ahead log (WAL) into the database, and truncates the WAL. */
bool scrub_wal(Ledger *ledger, GError **error);

/* Empties the WAL, and zeroes the unused middle of every page of a table or an index. */
bool scrub_pages(Ledger *ledger, GError **error);
