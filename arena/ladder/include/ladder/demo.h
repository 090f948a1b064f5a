#pragma once

#include "ledger/ledger.h"
#include "play/lanes.h"

/* Enters the bundled examples and plays their ladder, unless the arena has bots of its own.
 * `rules` may be NULL. If they are not the season's, a new one begins. */
bool demo_fill(Ledger *ledger, Lanes *lanes, const Rules *rules, GPtrArray *notices,
               GError **error);
