/* Reads a hand-written YAML file of `key: value` lines. Errors start with a line number. */
#pragma once

#include "support/error.h"

/* A cursor that points at one value in the file. The functions below describe that value. */
typedef struct Mapping Mapping;

typedef bool (*ReadValue)(Mapping *mapping, const char *key, void *context, GError **error);

/* Calls `read` with the cursor at the value of each key. `example` is a valid line to show in the
 * error message if the file is not made of `key: value` lines. */
bool mapping_read(GBytes *yaml, const char *example, ReadValue read, void *context, GError **error);

/* Calls `read` for each item if the current value is a list, and otherwise once for the value. */
bool mapping_each(Mapping *mapping, const char *key, ReadValue read, void *context, GError **error);

size_t mapping_line(const Mapping *mapping);
size_t mapping_end_line(const Mapping *mapping);
size_t mapping_key_line(const Mapping *mapping);

/* False for a list, a mapping or an alias. */
bool mapping_is_scalar(const Mapping *mapping);

/* Returns the current value as text, or NULL if the value is empty or is not text. */
char *mapping_text(const Mapping *mapping);

/* Returns 1 for true, 0 for false or an empty value, and -1 for anything else. */
int mapping_truth(const Mapping *mapping);

/* Returns the YAML comment after an unquoted value, if the author probably meant it as part of the
 * value, as in `name: Bot #1`. Returns NULL if there is no comment, or if the # is followed by a
 * space and a word, as in a deliberate comment. */
char *mapping_doubtful_comment(const Mapping *mapping);
