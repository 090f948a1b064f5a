/* Small helpers for the code that reads or writes JSON. */
#pragma once

#include <glib.h>
#include <jansson.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(json_t, json_decref)

/* Each returns a new JSON value. number_json makes an integer if the number is whole. text_json
 * repairs invalid UTF-8, and makes null from NULL. time_json makes an ISO 8601 string. texts_json
 * makes an array of strings. */
json_t *number_json(double number);
json_t *text_json(const char *text);
json_t *time_json(gint64 seconds);
json_t *texts_json(const GPtrArray *texts);

/* These add members to an object, or an item to an array. They take json_pack's arguments. */
#define members_add(object, ...) json_object_update_new(object, json_pack(__VA_ARGS__))
#define items_add(array, ...) json_array_append_new(array, json_pack(__VA_ARGS__))

/* Each returns an object's member, or NULL or 0 if the member is missing or of another type. */
const char *member_text(const json_t *object, const char *key);
gint64 member_integer(const json_t *object, const char *key);
double member_number(const json_t *object, const char *key);
