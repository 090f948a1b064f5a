/* Release 0.1 kept each try in a folder of its own, as try.json, `answer` and its replays. */
#pragma once

#include "ledger/ledger.h"

/* Moves each such folder into the tries' ledger. It can be repeated after a crash. A folder whose
 * try.json cannot be read stays for the next time. */
bool migrate_tries(Ledger *tries, GError **error);
