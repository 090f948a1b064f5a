/* Small helpers for the code that reads or writes JSON. */
#pragma once

#include <glib.h>
#include <jansson.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(json_t, json_decref)

/* New values: a whole number as an integer; any bytes as valid text, or null for NULL; a time in
 * ISO 8601; and an array of texts. */
json_t *number_json(double number);
json_t *text_json(const char *text);
json_t *time_json(gint64 seconds);
json_t *texts_json(const GPtrArray *texts);

/* Add members to an object, or an item to an array, from the arguments of json_pack. */
#define members_add(object, ...) json_object_update_new(object, json_pack(__VA_ARGS__))
#define items_add(array, ...) json_array_append_new(array, json_pack(__VA_ARGS__))

/* An object's member, or NULL or 0 if it has none of that type. */
const char *member_text(const json_t *object, const char *key);
gint64 member_integer(const json_t *object, const char *key);
double member_number(const json_t *object, const char *key);
