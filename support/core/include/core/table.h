/* Aligned tables for people. */
#pragma once

#include "core/text.h"

typedef struct Table Table;

/* The heading is the columns' titles, parted by tabs. A title that starts with '>' aligns right. */
Table *table_new(const char *heading);
/* Adds the next cell; rows wrap by themselves. The cell is made printable. */
void table_add(Table *table, const char *format, ...) PRINTF_LIKE(2);
void table_render(const Table *table, FILE *out, bool colour);
void table_free(Table *table);
