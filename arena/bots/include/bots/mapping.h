/* A YAML file of `key: value` lines, as people type them. Errors start with a line number. */
#pragma once

#include "support/error.h"

/* It stands at one value, which the functions below tell of. */
typedef struct Mapping Mapping;

typedef bool (*ReadValue)(Mapping *mapping, const char *key, void *context, GError **error);

/* Calls `read` at the value of each key. The example is a line for a file that has none. */
bool mapping_read(GBytes *yaml, const char *example, ReadValue read, void *context, GError **error);

/* Calls `read` at each item of a list, or once at any other value. */
bool mapping_each(Mapping *mapping, const char *key, ReadValue read, void *context, GError **error);

size_t mapping_line(const Mapping *mapping);
size_t mapping_end_line(const Mapping *mapping);
size_t mapping_key_line(const Mapping *mapping);

/* False for a list, a mapping or an alias. */
bool mapping_is_scalar(const Mapping *mapping);

/* NULL unless it is text that is not empty. */
char *mapping_text(const Mapping *mapping);

/* 1 or 0, which an empty value is too; or -1 if it is neither. */
int mapping_truth(const Mapping *mapping);

/* The comment that follows an unquoted value, if it was probably meant as part of the value, as in
 * `name: Bot #1`. Otherwise NULL. A real comment has a space and a word after its #. */
char *mapping_doubtful_comment(const Mapping *mapping);
