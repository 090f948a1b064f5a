/* Builds a JSON object from a table of fields. A field is shown to the public only if its row uses
 * PUBLIC. */
#pragma once

#include "support/json.h"

#include <stdbool.h>

typedef enum { FOR_OPERATOR, FOR_PUBLIC } Audience;

typedef struct {
    const char *key;
    json_t *value; /* NULL leaves the field out */
    bool is_public;
} JsonField;

// clang-format off
#define PUBLIC(name, json) {.key = (name), .value = (json), .is_public = true}
#define PRIVATE(name, json) {.key = (name), .value = (json)}
// clang-format on

/* Takes ownership of the values. The table ends with a NULL key. */
json_t *fields_json(Audience audience, const JsonField *fields);
