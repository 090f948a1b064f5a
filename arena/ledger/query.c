#include "ledger/query.h"

#include "support/embedded.h"

#include <string.h>

extern const EmbeddedFile STATEMENTS[];

static const char *find_sql(const char *name) {
    g_autofree char *marker = g_strconcat("-- name: ", name, "\n", NULL);
    for (const EmbeddedFile *file = STATEMENTS; file->name; file++) {
        const char *sql = strstr(file->data, marker);
        if (sql)
            return sql;
    }
    g_error("no SQL statement is named %s", name);
}

static Query *prepare(Ledger *ledger, const char *name) {
    if (ledger->failure)
        return NULL;
    Query *query = g_hash_table_lookup(ledger->statements, name);
    if (!query && ledger_check(ledger, sqlite3_prepare_v2(ledger->database, find_sql(name), -1,
                                                          &query, NULL)))
        g_hash_table_insert(ledger->statements, (char *)name, query);
    return query;
}

static int bind_blob(Query *query, int position, GBytes *bytes) {
    gsize size;
    const void *data = g_bytes_get_data(bytes, &size);
    return sqlite3_bind_blob64(query, position, size ? data : "", size, SQLITE_TRANSIENT);
}

static int bind_one(Query *query, int position, char type, va_list *values) {
    switch (type) {
    case 'i':
        return sqlite3_bind_int(query, position, va_arg(*values, int));
    case 'I':
        return sqlite3_bind_int64(query, position, va_arg(*values, gint64));
    case 'd':
        return sqlite3_bind_double(query, position, va_arg(*values, double));
    case 'b':
        return bind_blob(query, position, va_arg(*values, GBytes *));
    default:
        return sqlite3_bind_text(query, position, va_arg(*values, const char *), -1,
                                 SQLITE_TRANSIENT);
    }
}

static Query *bind_all(Ledger *ledger, Query *query, int first, const char *types,
                       va_list *values) {
    for (int i = 0; query && types[i]; i++)
        ledger_check(ledger, bind_one(query, first + i, types[i], values));
    return query;
}

Query *query_start(Ledger *ledger, const char *name, const char *types, ...) {
    va_list values;
    va_start(values, types);
    Query *query = bind_all(ledger, prepare(ledger, name), 1, types, &values);
    va_end(values);
    return query;
}

void query_bind(Ledger *ledger, Query *query, int first, const char *types, ...) {
    va_list values;
    va_start(values, types);
    bind_all(ledger, query, first, types, &values);
    va_end(values);
}

bool query_next(Ledger *ledger, Query *query) {
    if (ledger->failure)
        return false;
    int status = sqlite3_step(query);
    return ledger_check(ledger, status) && status == SQLITE_ROW;
}

const char *query_text(Query *query, int column) {
    return (const char *)sqlite3_column_text(query, column);
}

gint64 query_run(Ledger *ledger, const char *name, const char *types, ...) {
    va_list values;
    va_start(values, types);
    g_autoptr(Query) query = bind_all(ledger, prepare(ledger, name), 1, types, &values);
    va_end(values);
    gint64 first = 0;
    for (int row = 0; query_next(ledger, query); row++)
        if (row == 0)
            first = sqlite3_column_int64(query, 0);
    return first;
}

static json_t *column_json(Query *query, int column) {
    switch (sqlite3_column_type(query, column)) {
    case SQLITE_INTEGER:
        return json_integer(sqlite3_column_int64(query, column));
    case SQLITE_FLOAT:
        return json_real(sqlite3_column_double(query, column));
    case SQLITE_TEXT:
        return text_json(query_text(query, column));
    default:
        return json_null();
    }
}

json_t *query_rows(Ledger *ledger, const char *name, const char *types, ...) {
    va_list values;
    va_start(values, types);
    g_autoptr(Query) query = bind_all(ledger, prepare(ledger, name), 1, types, &values);
    va_end(values);
    json_t *rows = json_array();
    while (query_next(ledger, query)) {
        json_t *row = json_object();
        for (int column = 0; column < sqlite3_column_count(query); column++)
            json_object_set_new_nocheck(row, sqlite3_column_name(query, column),
                                        column_json(query, column));
        json_array_append_new(rows, row);
    }
    return rows;
}
