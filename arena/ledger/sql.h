/* Internal to ledger/. Runs the statements in sql/, binding parameters and reading columns by name.
 *
 *     sql_run(ledger, SQL("retire_bot", BIND(id, bot_id), BIND(retired, true)));
 *
 * The compiler picks the type of each value and each field. Using a name that the statement lacks,
 * or leaving out a parameter, is a bug and aborts the program. */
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
    /* Every connection that may write holds this shared lock, so that no process removes a home
     * while another is using it. */
    Descriptor home_lock;
    int patience_ms;
    /* Set for a temporary database that stands in for a missing or read-only ledger. */
    bool is_copy;
    Event *last_event;         /* A cache of the last event that a slug named. May be NULL. */
    gint64 last_event_version; /* The ledger_data_version at which `last_event` was read. */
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
Binding bind_text(const char *name, const char *value); /* `value` may be NULL. */
Binding bind_bytes(const char *name, GBytes *value);

typedef struct {
    const char *name;
    const Binding *bindings; /* The array ends with a Binding that has no name. */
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

/* Runs a statement to its end. Returns the first column of the first row, or 0 if there is no
 * row. */
gint64 sql_run(Ledger *ledger, Statement statement);

/* Runs a statement whose parameters come from the fields of `object`. Each parameter is looked up
 * by name in `columns`. */
void sql_store(Ledger *ledger, const char *name, const Column *columns, const void *object);

enum { MOST_COLUMNS = 48 };

/* An iterator over a statement's rows. */
typedef struct {
    Ledger *ledger;
    sqlite3_stmt *prepared;
    const Column *columns;
    int places[MOST_COLUMNS]; /* The index of each of `columns` in a result row. */
} Rows;

Rows rows_begin(Ledger *ledger, const Column *columns, Statement statement);

/* Fills `object` from the next row. Returns false if there are no more rows. */
bool rows_next(Rows *rows, void *object);
void rows_clear(Rows *rows);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Rows, rows_clear)

/* Describes the struct that sql_list and sql_first allocate for each row. */
typedef struct {
    const Column *columns;
    gsize size;
    GDestroyNotify free;
} RowType;

GPtrArray *sql_list(Ledger *ledger, const RowType *type, Statement statement);

/* Returns a new struct for the first row, or NULL if there is no row. */
void *sql_first(Ledger *ledger, const RowType *type, Statement statement);

/* Returns the first column of every row, as an array of strings. */
GPtrArray *sql_texts(Ledger *ledger, Statement statement);

/* Returns the first column of the first row, or NULL if there is no row. */
char *sql_text(Ledger *ledger, Statement statement);
