#include "support/json.h"

#include "support/text.h"

#include <math.h>

json_t *number_json(double number) {
    return number == floor(number) && fabs(number) < 1e15 ? json_integer((json_int_t)number)
                                                          : json_real(number);
}

json_t *text_json(const char *text) {
    g_autofree char *valid = text ? g_utf8_make_valid(text, -1) : NULL;
    return valid ? json_string_nocheck(valid) : json_null();
}

json_t *time_json(gint64 seconds) {
    return json_string(text_of_time(seconds).iso);
}

json_t *texts_json(const GPtrArray *texts) {
    json_t *array = json_array();
    for (guint i = 0; i < texts->len; i++)
        json_array_append_new(array, text_json(texts->pdata[i]));
    return array;
}

const char *member_text(const json_t *object, const char *key) {
    return json_string_value(json_object_get(object, key));
}

gint64 member_integer(const json_t *object, const char *key) {
    return json_integer_value(json_object_get(object, key));
}

double member_number(const json_t *object, const char *key) {
    return json_number_value(json_object_get(object, key));
}
