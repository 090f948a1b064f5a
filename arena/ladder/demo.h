#pragma once

#include "ledger/ledger.h"

/* Enters the bundled examples and plays their ladder, unless the arena has bots of its own. */
bool demo_fill(Ledger *ledger, const char *sandbox, int jobs, GPtrArray *notices, GError **error);
