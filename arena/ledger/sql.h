/* For the ledger's own files: runs the statements in sql/, binding and reading by name.
 *
 *     sql_run(ledger, SQL("retire_bot", BIND(id, bot_id), BIND(retired, true)));
 *
 * The compiler picks each value's and each field's type. A name that the statement lacks, or a
 * parameter that is left out, is a bug and aborts. */
#pragma once

#include "model/column.h"
#include "model/event.h"
#include "support/files.h"

#include <sqlite3.h>
#include <stddef.h>

typedef struct Ledger Ledger;

struct Ledger {
    char *home, *path;
    sqlite3 *database;
    GHashTable *statements;
    Ledger *tries; /* opened on first use by ledger_tries */
    Descriptor writer_lock;
    Descriptor
        home_lock; /* shared by all who may write, so that none removes a home under another */
    int patience_ms;
    bool is_copy;              /* it stands in for one that is missing or cannot be written */
    Event *last_event;         /* that a slug named; or NULL */
    gint64 last_event_version; /* of the ledger's data, when that was read */
    GError *failure;
};

typedef struct {
    const char *name;
    ColumnType type;
    gint64 integer;
    double real;
    const void *pointer;
} Binding;

Binding bind_integer(const char *name, gint64 value);
Binding bind_real(const char *name, double value);
Binding bind_text(const char *name, const char *value); /* which may be NULL */
Binding bind_bytes(const char *name, GBytes *value);

typedef struct {
    const char *name;
    const Binding *bindings; /* ended by one without a name */
} Statement;

// clang-format off
#define BIND(name, value) _Generic((value), \
    char *: bind_text, const char *: bind_text, GBytes *: bind_bytes, double: bind_real, \
    default: bind_integer)(":" #name, value)

#define SQL(...) SQL_WITH_END(__VA_ARGS__, {0})
#define SQL_WITH_END(name, ...) ((Statement){name, (const Binding[]){__VA_ARGS__}})

// clang-format on

/* Records SQLite's error as the ledger's failure, unless the status is a success. */
bool sql_check(Ledger *ledger, int status);

/* Runs a statement to its end, and gives the first column of its first row, or 0. */
gint64 sql_run(Ledger *ledger, Statement statement);

/* Runs a statement whose parameters are named after some of a struct's columns. */
void sql_store(Ledger *ledger, const char *name, const Column *columns, const void *object);

enum { MOST_COLUMNS = 48 };

/* A statement's rows, one at a time. */
typedef struct {
    Ledger *ledger;
    sqlite3_stmt *prepared;
    const Column *columns;
    int places[MOST_COLUMNS]; /* of those columns in a row */
} Rows;

Rows rows_begin(Ledger *ledger, const Column *columns, Statement statement);

/* Fills the struct from the next row. False if there is none. */
bool rows_next(Rows *rows, void *object);
void rows_clear(Rows *rows);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Rows, rows_clear)

/* A struct that is made for each row. */
typedef struct {
    const Column *columns;
    gsize size;
    GDestroyNotify free;
} RowType;

GPtrArray *sql_list(Ledger *ledger, const RowType *type, Statement statement);

/* NULL if there is no row. */
void *sql_first(Ledger *ledger, const RowType *type, Statement statement);

/* The first column of every row. */
GPtrArray *sql_texts(Ledger *ledger, Statement statement);

/* The first column of the first row, or NULL. */
char *sql_text(Ledger *ledger, Statement statement);
