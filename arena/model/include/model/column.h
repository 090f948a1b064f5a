/* Maps the fields of a struct to named columns, so that the struct can be stored and read back. An
 * array of Column ends with {0}. */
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
    const char *const *words; /* The names of an enum's values, if the enum is stored by name. */
} Column;

// clang-format off
/* When a row is read, a `char *` or GBytes field gets its own copy of the value. A `const char *`
 * field is borrowed, and is valid only until the next row is read. */
#define COLUMN_AS(Type, field, name) {name, offsetof(Type, field), _Generic(((Type *)0)->field, \
    bool: AS_BOOL, int: AS_INT, gint64: AS_INT64, double: AS_REAL, char *: AS_TEXT, \
    const char *: AS_BORROWED_TEXT, GBytes *: AS_BYTES)}
#define COLUMN(Type, field) COLUMN_AS(Type, field, #field)
#define WORD_COLUMN(Type, field, name, words) \
    {name, offsetof(Type, field), AS_WORD, G_N_ELEMENTS(words), words}
// clang-format on

/* The value of a column, as one of the three types that both SQL and JSON have. */
typedef struct {
    ColumnType type; /* AS_INT64, AS_REAL or AS_TEXT */
    gint64 integer;
    double real;
    const char *text; /* May be NULL. */
} Cell;

/* Reads a field of `object`. The column's type must not be AS_BYTES. */
Cell column_get(const Column *column, const void *object);
/* Sets a field of `object`. The column's type decides which member of `cell` is read. */
void column_set(const Column *column, void *object, Cell cell);
