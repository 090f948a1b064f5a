/* Detects what the terminal can show, and prints tables to suit it. */
#pragma once

#include "core/table.h"

#include <glib.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Table, table_free)

/* True if the descriptor is a terminal that takes escape codes. */
bool terminal_is_capable(int descriptor);
/* True if stdout is such a terminal, and NO_COLOR is not set. */
bool terminal_wants_colour(void);
void table_print(const Table *table);
