/* Aligned tables for people. */
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef struct Table Table;

/* The heading is the columns' titles, parted by tabs. A title that starts with '>' aligns right. */
Table *table_new(const char *heading);
void table_free(Table *table);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Table, table_free)

/* Adds the next cell; rows wrap by themselves. The cell is made printable. */
void table_add(Table *table, const char *format, ...) G_GNUC_PRINTF(2, 3);

void table_render(const Table *table, GString *out, bool colour);

/* Renders to stdout. */
void table_print(const Table *table);

/* True if the descriptor is a terminal that takes escape codes. */
bool terminal_is_capable(int descriptor);

/* True if stdout is one, and NO_COLOR is not set. */
bool terminal_wants_colour(void);
