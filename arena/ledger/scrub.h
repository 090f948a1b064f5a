/* Removes deleted data from the ledger's files. Unlike VACUUM, it needs no free disk and holds up
 * other writers only for a moment at a time. */
#pragma once

#include "ledger/ledger.h"

/* Moves the WAL's pages into the database, and cuts the WAL to nothing. */
bool scrub_wal(Ledger *ledger, GError **error);

/* Empties the WAL, and zeroes the unused middle of every page of a table or an index. */
bool scrub_pages(Ledger *ledger, GError **error);
