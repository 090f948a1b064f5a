/* Writes CSV that suits both spreadsheets and scripts. */
#pragma once

#include <glib.h>

typedef struct {
    GString *text;
    guint columns, cells;
} Spreadsheet;

/* `heading` is the column titles, separated by commas. A new row starts whenever a row is full. */
Spreadsheet spreadsheet_begin(const char *heading);
void spreadsheet_clear(Spreadsheet *sheet);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Spreadsheet, spreadsheet_clear)

/* Adds a cell of untrusted text, which may be NULL. The text gets a leading ' if a spreadsheet
 * would run it as a formula or convert it. */
void spreadsheet_add_text(Spreadsheet *sheet, const char *text);

/* Adds an id or a commit hash, which may be NULL. A hexadecimal id never gets a leading ', so that
 * scripts can match it with the same id in other output. */
void spreadsheet_add_id(Spreadsheet *sheet, const char *id);

/* Adds a trusted word or number, without escaping it. */
void spreadsheet_add(Spreadsheet *sheet, const char *format, ...) G_GNUC_PRINTF(2, 3);

void spreadsheet_print(const Spreadsheet *sheet);
