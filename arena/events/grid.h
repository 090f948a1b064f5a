/* The cells of a spreadsheet that was saved as text. */
#pragma once

#include "support/error.h"

enum { GRID_MOST_COLUMNS = 1000 };

typedef struct {
    GPtrArray *rows; /* of GStrv; one without text is left out */
    int width;       /* of the longest */
} Grid;

/* The text is UTF-8. Commas, semicolons or tabs may part its cells, which are trimmed. */
bool grid_parse(Grid *grid, const char *text, GError **error);
void grid_clear(Grid *grid);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Grid, grid_clear)

/* Empty past the row's end, and for a column below 0. */
const char *grid_cell(const Grid *grid, guint row, int column);
