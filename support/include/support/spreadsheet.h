/* CSV for spreadsheets and scripts alike. */
#pragma once

#include <glib.h>

typedef struct {
    GString *text;
    guint columns, cells;
} Spreadsheet;

/* The heading is the columns' titles, parted by commas. Rows wrap by themselves. */
Spreadsheet spreadsheet_begin(const char *heading);
void spreadsheet_clear(Spreadsheet *sheet);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Spreadsheet, spreadsheet_clear)

/* A stranger's text, or NULL. It gets a leading ' if a spreadsheet would run it or change it. */
void spreadsheet_add_text(Spreadsheet *sheet, const char *text);

/* An id or a commit, or NULL. It stays as it is, so that it joins with other output. */
void spreadsheet_add_id(Spreadsheet *sheet, const char *id);

/* One of our own words or numbers. */
void spreadsheet_add(Spreadsheet *sheet, const char *format, ...) G_GNUC_PRINTF(2, 3);

void spreadsheet_print(const Spreadsheet *sheet);
