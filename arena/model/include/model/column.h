/* The stored fields of a struct, by name. A list of columns ends with {0}. */
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef enum {
    AS_BOOL,
    AS_INT,
    AS_INT64,
    AS_REAL,
    AS_TEXT,
    AS_BORROWED_TEXT,
    AS_BYTES,
    AS_WORD
} ColumnType;

typedef struct {
    const char *name;
    size_t offset;
    ColumnType type;
    int word_count;
    const char *const *words; /* for an enum that is stored by its name */
} Column;

// clang-format off
/* A `char *` or GBytes field gets a copy. A `const char *` lasts only until the next row. */
#define COLUMN_AS(Type, field, name) {name, offsetof(Type, field), _Generic(((Type *)0)->field, \
    bool: AS_BOOL, int: AS_INT, gint64: AS_INT64, double: AS_REAL, char *: AS_TEXT, \
    const char *: AS_BORROWED_TEXT, GBytes *: AS_BYTES)}
#define COLUMN(Type, field) COLUMN_AS(Type, field, #field)
#define WORD_COLUMN(Type, field, name, words) \
    {name, offsetof(Type, field), AS_WORD, G_N_ELEMENTS(words), words}
// clang-format on

/* What a column holds, as one of the three kinds that SQL and JSON both have. */
typedef struct {
    ColumnType type; /* AS_INT64, AS_REAL or AS_TEXT */
    gint64 integer;
    double real;
    const char *text; /* or NULL */
} Cell;

/* For any column but one of bytes. */
Cell column_get(const Column *column, const void *object);
/* It takes the member of the cell that suits the column. */
void column_set(const Column *column, void *object, Cell cell);
