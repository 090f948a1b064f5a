#include "core/table.h"

#include "core/list.h"

#include <stdarg.h>

enum { LONGEST_CELL = 200 };

typedef struct {
    bool right;
    int width;
} Column;

struct Table {
    Column *columns;
    char **cells; /* row by row, starting with the titles */
};

Table *table_new(const char *heading) {
    Table *table = calloc(1, sizeof *table);
    OWNED char *titles = strdup(heading);
    for (char *rest = titles, *title; (title = strsep(&rest, "\t"));) {
        arrput(table->columns, (Column){*title == '>'});
        table_add(table, "%s", title + (*title == '>'));
    }
    return table;
}

void table_free(Table *table) {
    arrfree(table->columns);
    text_list_free(table->cells);
    free(table);
}

void table_add(Table *table, const char *format, ...) {
    char cell[8 * LONGEST_CELL];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(cell, sizeof cell, format, arguments);
    va_end(arguments);
    Column *column = &table->columns[arrlen(table->cells) % MAX(arrlen(table->columns), 1)];
    arrput(table->cells, text_line(cell, LONGEST_CELL));
    column->width = MAX(column->width, text_width(arrlast(table->cells)));
}

static char *row_text(const Table *table, char *const *cell) {
    Collector line;
    collector_open(&line);
    for (const Column *column = table->columns; column < table->columns + arrlen(table->columns);
         column++, cell++) {
        int padding = column->width - text_width(*cell);
        fprintf(line.out, "%*s%s%*s  ", column->right ? padding : 0, "", *cell,
                column->right ? 0 : padding, "");
    }
    return text_chomp(collector_close(&line));
}

void table_render(const Table *table, FILE *out, bool colour) {
    for (int i = 0; i + arrlen(table->columns) <= arrlen(table->cells);
         i += (int)arrlen(table->columns)) {
        OWNED char *row = row_text(table, table->cells + i);
        if (*row)
            fprintf(out, colour && i == 0 ? "\033[1m%s\033[0m\n" : "%s\n", row);
    }
}
