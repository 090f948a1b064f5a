#include "model/column.h"

#include "support/text.h"

Cell column_get(const Column *column, const void *object) {
    const void *field = (const char *)object + column->offset;
    switch (column->type) {
    case AS_BOOL:
        return (Cell){.type = AS_INT64, .integer = *(const bool *)field};
    case AS_INT:
        return (Cell){.type = AS_INT64, .integer = *(const int *)field};
    case AS_INT64:
        return (Cell){.type = AS_INT64, .integer = *(const gint64 *)field};
    case AS_REAL:
        return (Cell){.type = AS_REAL, .real = *(const double *)field};
    case AS_WORD:
        return (Cell){.type = AS_TEXT, .text = column->words[*(const int *)field]};
    default:
        return (Cell){.type = AS_TEXT, .text = *(const char *const *)field};
    }
}

void column_set(const Column *column, void *object, Cell cell) {
    void *field = (char *)object + column->offset;
    int word =
        column->type == AS_WORD ? text_index(cell.text, column->words, column->word_count) : 0;
    if (column->type == AS_BOOL)
        *(bool *)field = cell.integer != 0;
    else if (column->type == AS_INT || column->type == AS_WORD)
        *(int *)field = column->type == AS_INT ? (int)cell.integer : MAX(word, 0);
    else if (column->type == AS_INT64)
        *(gint64 *)field = cell.integer;
    else if (column->type == AS_REAL)
        *(double *)field = cell.real;
    else
        *(const char **)field = column->type == AS_TEXT ? g_strdup(cell.text) : cell.text;
}
