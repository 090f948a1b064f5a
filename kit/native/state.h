/* Builds the `state` argument of `decide`, from the engine's table of fields and the kit's classes.
 */
#pragma once

#define PY_SSIZE_T_CLEAN
#include <Python.h>

#include "engine/state.h"

enum { MOST_FIELDS = 24 };

/* The Python class and keys for one of the engine's Layouts, looked up once. */
typedef struct {
    PyTypeObject *type;
    const Field *fields;
    PyObject *keys[MOST_FIELDS];
    int count;
} RecordClass;

typedef struct {
    RecordClass state;
    RecordClass
        parts[MOST_FIELDS]; /* parts[i] is used if field i of the state is itself a record */
} StateClasses;

/* `by_name` is a dict that maps each layout's name to a subclass of dict. Returns false if a class
 * is missing. */
bool state_prepare(StateClasses *classes, PyObject *by_name, int revision);

/* Makes `state.tick` and `state["tick"]` read the dict directly, where Python would go through
 * several lookups and calls. This bypasses a class's properties, so it is only for the kit's own
 * classes, and not for the subclasses with which `check` watches a bot's reads. */
void state_speed_up_reading(const StateClasses *classes);

/* Returns NULL, with an exception set, if memory runs out. */
PyObject *state_build(const StateClasses *classes, const State *state);
