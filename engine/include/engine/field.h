/* Tables that describe a struct's members. Code that writes, reads, compares or shows such a struct
 * loops over its table, so a new member needs to be listed only once. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

typedef enum {
    FIELD_REAL,   /* a double */
    FIELD_AMOUNT, /* a double, which a bot receives as an int if it is a whole number */
    FIELD_WHOLE,  /* an int */
    FIELD_ACTION, /* an ActionType, which a bot receives as the action's name */
    FIELD_RECORD, /* a struct of numbers, with a layout of its own */
} FieldType;

typedef struct Layout Layout;

typedef struct {
    const char *key;
    size_t offset;
    FieldType type;
    int since;            /* the engine revision that added the field */
    const Layout *layout; /* used only by FIELD_RECORD */
} Field;

/* The fields are sorted by `since`. The array ends with a field whose key is NULL. */
struct Layout {
    const char *name;
    const Field *fields;
};

/* True if the revision has this field. False for the array's terminator, so it can end a loop. */
static inline bool field_is_in(const Field *field, int revision) {
    return field->key && (field->since == 1 || field->since <= revision);
}

static inline const void *field_place(const Field *field, const void *record) {
    return (const char *)record + field->offset;
}

/* The field must not be a FIELD_RECORD. */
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
