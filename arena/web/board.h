/* What many pages need and is dear to work out: the standings. It is only read once it is made. */
#pragma once

#include "ledger/ledger.h"
#include "ledger/row.h"

/* An object: the standings of `bots` and of `models`; each competitor's standing `by_hash`; the ids
 * and source hashes that are `retired`, as keys; the `season`; and its `prompt`. */
json_t *board_make(Ledger *ledger, GError **error);
