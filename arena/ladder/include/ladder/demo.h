#pragma once

#include "ledger/ledger.h"
#include "play/lanes.h"

/* Enters the bundled examples and plays their ladder, unless the arena has bots of its own. */
bool demo_fill(Ledger *ledger, Lanes *lanes, GPtrArray *notices, GError **error);
