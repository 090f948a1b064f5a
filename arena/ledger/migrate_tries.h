/* Release 0.1 kept each try in its own folder, which held try.json, a file named `answer` and the
 * replays. */
#pragma once

#include "ledger/ledger.h"

/* Moves each old try folder into the tries' ledger. This is safe to repeat after a crash. A folder
 * whose try.json cannot be read is left for the next call. */
bool migrate_tries(Ledger *tries, GError **error);
