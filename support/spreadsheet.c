#include "support/spreadsheet.h"

#include "support/text.h"

#include <stdio.h>
#include <string.h>

/* A spreadsheet rounds a whole number that has more digits than this. */
enum { MOST_EXACT_DIGITS = 15 };

Spreadsheet spreadsheet_begin(const char *heading) {
    Spreadsheet sheet = {.text = g_string_append(g_string_new(heading), "\r\n"), .columns = 1};
    for (const char *at = heading; *at; at++)
        sheet.columns += *at == ',';
    return sheet;
}

void spreadsheet_clear(Spreadsheet *sheet) {
    g_string_free(sheet->text, TRUE);
}

void spreadsheet_add(Spreadsheet *sheet, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_string_append_vprintf(sheet->text, format, arguments);
    va_end(arguments);
    g_string_append(sheet->text, ++sheet->cells % sheet->columns ? "," : "\r\n");
}

static bool is_made_of(const char *text, const char *characters) {
    return !text[strspn(text, characters)];
}

/* Returns true if a spreadsheet would show the text unchanged. It treats a cell that starts with =,
 * +, - or @ as a formula, and converts text such as 007 or 1-2 to a number or a date. */
static bool stays_as_it_is(const char *text) {
    if (!g_ascii_isdigit(*text))
        return !*text || *text == '/' || g_unichar_isalpha(g_utf8_get_char(text));
    if (is_made_of(text, G_CSET_DIGITS))
        return *text != '0' && strlen(text) <= MOST_EXACT_DIGITS;
    return !is_made_of(text, G_CSET_DIGITS " .,:/+-%eE");
}

void spreadsheet_add_text(Spreadsheet *sheet, const char *text) {
    g_autofree char *printable = text_printable(text ? text : "");
    g_autoptr(GString) cell = g_string_new(printable);
    g_string_replace(cell, "\"", "\"\"", 0);
    spreadsheet_add(sheet, "\"%s%s\"", stays_as_it_is(printable) ? "" : "'", cell->str);
}

void spreadsheet_add_id(Spreadsheet *sheet, const char *id) {
    if (id && is_made_of(id, G_CSET_DIGITS "abcdef"))
        spreadsheet_add(sheet, "\"%s\"", id);
    else
        spreadsheet_add_text(sheet, id);
}

void spreadsheet_print(const Spreadsheet *sheet) {
    /* Without a byte-order mark, Excel garbles accented names. */
    fputs(g_str_is_ascii(sheet->text->str) ? "" : "\xef\xbb\xbf", stdout);
    fputs(sheet->text->str, stdout);
}
