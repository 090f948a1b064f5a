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

json_t *number_json(double number) {
    return number == floor(number) && fabs(number) < 1e15 ? json_integer((json_int_t)number)
                                                          : json_real(number);
}

json_t *text_json(const char *text) {
    g_autofree char *valid = text ? g_utf8_make_valid(text, -1) : NULL;
    return valid ? json_string_nocheck(valid) : json_null();
}

json_t *time_json(gint64 seconds) {
    char text[32];
    struct tm parts;
    if (!gmtime_r(&(time_t){seconds}, &parts) ||
        !strftime(text, sizeof text, "%Y-%m-%dT%H:%M:%SZ", &parts))
        return json_null();
    return json_string(text);
}
