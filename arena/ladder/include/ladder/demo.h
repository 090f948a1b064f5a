#pragma once

#include "ledger/ledger.h"
#include "play/lanes.h"

/* Enters the bundled example bots and plays their ladder, unless the arena has bots of its own.
 * `rules` may be NULL. If `rules` differs from the current season's rules, a new season begins. */
bool demo_fill(Ledger *ledger, Lanes *lanes, const Rules *rules, GPtrArray *notices,
               GError **error);
