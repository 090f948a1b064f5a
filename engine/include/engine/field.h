/* Tables that describe a struct's members. Whatever writes, reads, compares or shows such a struct
 * walks its table, so a new member is listed once. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

typedef enum {
    FIELD_REAL,   /* a double */
    FIELD_AMOUNT, /* a double, which a bot gets as an int when it is whole */
    FIELD_WHOLE,  /* an int */
    FIELD_ACTION, /* an ActionType, which a bot gets by its name */
    FIELD_RECORD, /* a struct of numbers, with a layout of its own */
} FieldType;

typedef struct Layout Layout;

typedef struct {
    const char *key;
    size_t offset;
    FieldType type;
    int since;            /* the revision that added it */
    const Layout *layout; /* of a record */
} Field;

/* The fields are in order of revision, and end with one that has no key. */
struct Layout {
    const char *name;
    const Field *fields;
};

/* False at the end of the fields that this revision has. */
static inline bool field_is_in(const Field *field, int revision) {
    return field->key && (field->since == 1 || field->since <= revision);
}

static inline const void *field_place(const Field *field, const void *record) {
    return (const char *)record + field->offset;
}

/* For any field but a record. */
static inline double field_get(const Field *field, const void *record) {
    const void *place = field_place(field, record);
    return field->type >= FIELD_WHOLE ? *(const int *)place : *(const double *)place;
}

static inline void field_set(const Field *field, void *record, double value) {
    void *place = (char *)record + field->offset;
    if (field->type >= FIELD_WHOLE)
        *(int *)place = (int)value;
    else
        *(double *)place = value;
}
