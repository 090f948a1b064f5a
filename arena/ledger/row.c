#include "ledger/row.h"

#include <math.h>
#include <string.h>
#include <time.h>

const char *row_text(const json_t *row, const char *column) {
    return json_string_value(json_object_get(row, column));
}

gint64 row_integer(const json_t *row, const char *column) {
    return json_integer_value(json_object_get(row, column));
}

double row_number(const json_t *row, const char *column) {
    return json_number_value(json_object_get(row, column));
}

json_t *row_side(const json_t *row, int side, const char *name) {
    char column[64] = {(char)('a' + side), '_'};
    g_strlcat(column, name, sizeof column);
    return json_object_get(row, column);
}

json_t *row_pick(const json_t *row, const char *columns) {
    json_t *picked = json_object();
    for (const char *name = columns; *name; name += strspn(name, " ")) {
        size_t length = strcspn(name, " ");
        json_object_setn_nocheck(picked, name, length, json_object_getn(row, name, length));
        name += length;
    }
    return picked;
}

json_t *rows_first(json_t *rows) {
    json_t *first = json_incref(json_array_get(rows, 0));
    json_decref(rows);
    return first;
}
