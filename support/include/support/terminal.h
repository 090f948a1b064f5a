/* What stdout can show. */
#pragma once

#include "core/table.h"

#include <glib.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Table, table_free)

/* True if the descriptor is a terminal that takes escape codes. */
bool terminal_is_capable(int descriptor);
/* True if stdout is one, and NO_COLOR is not set. */
bool terminal_wants_colour(void);
void table_print(const Table *table);
