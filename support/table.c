#include "support/table.h"

#include "support/text.h"

#include <stdio.h>
#include <unistd.h>

enum { LONGEST_CELL = 200 };

struct Table {
    char **titles;
    guint columns;
    GPtrArray *cells; /* the titles first */
};

Table *table_new(const char *heading) {
    Table *table = g_new0(Table, 1);
    table->titles = g_strsplit(heading, "\t", -1);
    table->columns = g_strv_length(table->titles);
    table->cells = g_ptr_array_new_with_free_func(g_free);
    for (char **title = table->titles; *title; title++)
        table_add(table, "%s", *title + (**title == '>'));
    return table;
}

void table_free(Table *table) {
    g_strfreev(table->titles);
    g_ptr_array_unref(table->cells);
    g_free(table);
}

void table_add(Table *table, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *cell = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_ptr_array_add(table->cells, text_line(cell, LONGEST_CELL));
}

static void render_row(const Table *table, char *const *cells, const int *widths, GString *out,
                       const char *style) {
    g_autoptr(GString) line = g_string_new(NULL);
    for (guint column = 0; column < table->columns; column++) {
        int padding = widths[column] - text_width(cells[column]);
        bool right = table->titles[column][0] == '>';
        g_string_append_printf(line, "%*s%s%*s  ", right ? padding : 0, "", cells[column],
                               right ? 0 : padding, "");
    }
    if (*g_strchomp(line->str))
        g_string_append_printf(out, "%s%s%s\n", style, line->str, *style ? "\033[0m" : "");
}

void table_render(const Table *table, GString *out, bool colour) {
    char **cells = (char **)table->cells->pdata;
    g_autofree int *widths = g_new0(int, table->columns);
    for (guint i = 0; i < table->cells->len; i++)
        widths[i % table->columns] = MAX(widths[i % table->columns], text_width(cells[i]));
    for (guint i = 0; i + table->columns <= table->cells->len; i += table->columns)
        render_row(table, cells + i, widths, out, colour && i == 0 ? "\033[1m" : "");
}

void table_print(const Table *table) {
    g_autoptr(GString) out = g_string_new(NULL);
    table_render(table, out, terminal_wants_colour());
    fputs(out->str, stdout);
}

bool terminal_is_capable(int descriptor) {
    return isatty(descriptor) && g_strcmp0(g_getenv("TERM"), "dumb") != 0;
}

bool terminal_wants_colour(void) {
    const char *refusal = g_getenv("NO_COLOR");
    return terminal_is_capable(STDOUT_FILENO) && !(refusal && *refusal);
}
