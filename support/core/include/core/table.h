/* Plain-text tables with aligned columns. */
#pragma once

#include "core/text.h"

typedef struct Table Table;

/* `heading` is the column titles, separated by tabs. A title that starts with '>' makes its column
 * right-aligned. */
Table *table_new(const char *heading);
/* Adds the next cell, starting a new row when needed. Control characters are replaced. */
void table_add(Table *table, const char *format, ...) PRINTF_LIKE(2);
void table_render(const Table *table, FILE *out, bool colour);
void table_free(Table *table);
