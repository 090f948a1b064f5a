#include "sql.h"

#include "support/embedded.h"
#include "support/text.h"

#include <string.h>

extern const EmbeddedFile STATEMENTS[];

Binding bind_integer(const char *name, gint64 value) {
    return (Binding){.name = name, .type = AS_INT64, .integer = value};
}

Binding bind_real(const char *name, double value) {
    return (Binding){.name = name, .type = AS_REAL, .real = value};
}

Binding bind_text(const char *name, const char *value) {
    return (Binding){.name = name, .type = AS_TEXT, .pointer = value};
}

Binding bind_bytes(const char *name, GBytes *value) {
    return (Binding){.name = name, .type = AS_BYTES, .pointer = value};
}

bool sql_check(Ledger *ledger, int status) {
    if (status == SQLITE_OK || status == SQLITE_ROW || status == SQLITE_DONE)
        return true;
    int cause = sqlite3_system_errno(ledger->database);
    bool from_system = cause != 0 && (status == SQLITE_IOERR || status == SQLITE_CANTOPEN);
    if (!ledger->failure)
        failure_set(&ledger->failure, FAILURE_HOST, "the ledger %s: %s%s%s", ledger->path,
                    sqlite3_errmsg(ledger->database), from_system ? ": " : "",
                    from_system ? g_strerror(cause) : "");
    return false;
}

static const char *find_sql(const char *name) {
    g_autofree char *marker = g_strconcat("-- name: ", name, "\n", NULL);
    for (const EmbeddedFile *file = STATEMENTS; file->name; file++) {
        const char *sql = strstr(file->data, marker);
        if (sql)
            return sql;
    }
    g_error("no SQL statement is named %s", name);
}

static int bind_one(sqlite3_stmt *prepared, int place, const Binding *binding) {
    gsize size = 0;
    const void *bytes =
        binding->type == AS_BYTES ? g_bytes_get_data((GBytes *)binding->pointer, &size) : NULL;
    switch (binding->type) {
    case AS_REAL:
        return sqlite3_bind_double(prepared, place, binding->real);
    case AS_TEXT:
        return sqlite3_bind_text(prepared, place, binding->pointer, -1, SQLITE_TRANSIENT);
    case AS_BYTES:
        return sqlite3_bind_blob64(prepared, place, size ? bytes : "", size, SQLITE_TRANSIENT);
    default:
        return sqlite3_bind_int64(prepared, place, binding->integer);
    }
}

static void bind_all(Ledger *ledger, sqlite3_stmt *prepared, Statement statement) {
    int count = 0;
    for (const Binding *binding = statement.bindings; binding->name; binding++, count++) {
        int place = sqlite3_bind_parameter_index(prepared, binding->name);
        if (place == 0)
            g_error("the statement %s has no parameter %s", statement.name, binding->name);
        sql_check(ledger, bind_one(prepared, place, binding));
    }
    if (count != sqlite3_bind_parameter_count(prepared))
        g_error("a parameter of the statement %s is left out", statement.name);
}

/* Returns a prepared statement that the ledger owns, or NULL after a failure. */
static sqlite3_stmt *prepare_unbound(Ledger *ledger, const char *name) {
    if (ledger->failure)
        return NULL;
    sqlite3_stmt *prepared = g_hash_table_lookup(ledger->statements, name);
    if (!prepared && sql_check(ledger, sqlite3_prepare_v2(ledger->database, find_sql(name), -1,
                                                          &prepared, NULL)))
        g_hash_table_insert(ledger->statements, (char *)name, prepared);
    return prepared;
}

static sqlite3_stmt *prepare(Ledger *ledger, Statement statement) {
    sqlite3_stmt *prepared = prepare_unbound(ledger, statement.name);
    if (prepared)
        bind_all(ledger, prepared, statement);
    return prepared;
}

static bool step(Ledger *ledger, sqlite3_stmt *prepared) {
    if (ledger->failure || !prepared)
        return false;
    int status = sqlite3_step(prepared);
    return sql_check(ledger, status) && status == SQLITE_ROW;
}

gint64 sql_run(Ledger *ledger, Statement statement) {
    sqlite3_stmt *prepared = prepare(ledger, statement);
    gint64 first = 0;
    for (int row = 0; step(ledger, prepared); row++)
        if (row == 0)
            first = sqlite3_column_int64(prepared, 0);
    sqlite3_reset(prepared);
    return first;
}

void sql_store(Ledger *ledger, const char *name, const Column *columns, const void *object) {
    sqlite3_stmt *prepared = prepare_unbound(ledger, name);
    for (int place = 1; place <= sqlite3_bind_parameter_count(prepared); place++) {
        const Column *column = columns;
        while (!g_str_equal(column->name, sqlite3_bind_parameter_name(prepared, place) + 1))
            column++;
        Cell cell = column_get(column, object);
        sql_check(ledger, bind_one(prepared, place,
                                   &(Binding){.name = NULL,
                                              .type = cell.type,
                                              .integer = cell.integer,
                                              .real = cell.real,
                                              .pointer = cell.text}));
    }
    step(ledger, prepared);
    sqlite3_reset(prepared);
}

GPtrArray *sql_texts(Ledger *ledger, Statement statement) {
    sqlite3_stmt *prepared = prepare(ledger, statement);
    GPtrArray *texts = texts_new();
    while (step(ledger, prepared))
        g_ptr_array_add(texts, g_strdup((const char *)sqlite3_column_text(prepared, 0)));
    sqlite3_reset(prepared);
    return texts;
}

char *sql_text(Ledger *ledger, Statement statement) {
    g_autoptr(GPtrArray) texts = sql_texts(ledger, statement);
    return texts->len > 0 ? g_steal_pointer(&texts->pdata[0]) : NULL;
}

Rows rows_begin(Ledger *ledger, const Column *columns, Statement statement) {
    return (Rows){.ledger = ledger,
                  .prepared = prepare(ledger, statement),
                  .columns = columns,
                  .places = {-1}};
}

/* Finds the index of each column in the result. This is done at the first row and not earlier,
 * since SQLite prepares a statement again when the schema has changed. */
static void find_places(Rows *rows) {
    int count = sqlite3_column_count(rows->prepared);
    for (int i = 0, place = 0; rows->columns[i].name; rows->places[i++] = place++) {
        /* Each search starts after the previous column, since the columns are mostly in order. */
        int tries = 0;
        for (place %= count;
             strcmp(sqlite3_column_name(rows->prepared, place), rows->columns[i].name) != 0;
             place = (place + 1) % count)
            if (++tries > count)
                g_error("a statement has no column %s", rows->columns[i].name);
        g_assert(i < MOST_COLUMNS);
    }
}

static void read_field(sqlite3_stmt *row, int place, const Column *column, void *object) {
    if (column->type == AS_BYTES) {
        const void *bytes = sqlite3_column_blob(row, place);
        *(GBytes **)(void *)((char *)object + column->offset) =
            g_bytes_new(bytes, (gsize)sqlite3_column_bytes(row, place));
        return;
    }
    column_set(column, object,
               column->type == AS_REAL ? (Cell){.real = sqlite3_column_double(row, place)}
               : column->type < AS_REAL
                   ? (Cell){.integer = sqlite3_column_int64(row, place)}
                   : (Cell){.text = (const char *)sqlite3_column_text(row, place)});
}

bool rows_next(Rows *rows, void *object) {
    if (!step(rows->ledger, rows->prepared))
        return false;
    if (rows->places[0] < 0)
        find_places(rows);
    for (int i = 0; rows->columns[i].name; i++)
        read_field(rows->prepared, rows->places[i], &rows->columns[i], object);
    return true;
}

void rows_clear(Rows *rows) {
    sqlite3_reset(rows->prepared);
}

static void *next_object(Rows *rows, const RowType *type) {
    g_autofree void *object = g_malloc0(type->size);
    return rows_next(rows, object) ? g_steal_pointer(&object) : NULL;
}

GPtrArray *sql_list(Ledger *ledger, const RowType *type, Statement statement) {
    g_auto(Rows) rows = rows_begin(ledger, type->columns, statement);
    GPtrArray *list = g_ptr_array_new_with_free_func(type->free);
    for (void *object; (object = next_object(&rows, type));)
        g_ptr_array_add(list, object);
    return list;
}

void *sql_first(Ledger *ledger, const RowType *type, Statement statement) {
    g_auto(Rows) rows = rows_begin(ledger, type->columns, statement);
    return next_object(&rows, type);
}
