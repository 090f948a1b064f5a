/* The cells of a spreadsheet that was saved as text. */
#pragma once

#include "support/error.h"

enum { GRID_MOST_COLUMNS = 1000 };

typedef struct {
    GPtrArray *rows; /* an array of GStrv; rows without any text are left out */
    int width;       /* the number of cells in the longest row */
} Grid;

/* `text` must be UTF-8. Cells may be separated by commas, semicolons or tabs, and are trimmed. */
bool grid_parse(Grid *grid, const char *text, GError **error);
void grid_clear(Grid *grid);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Grid, grid_clear)

/* Returns an empty string if `column` is negative or past the end of the row. */
const char *grid_cell(const Grid *grid, guint row, int column);
