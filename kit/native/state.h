/* Builds the `state` argument of `decide`, from the engine's table of fields and the kit's classes.
 */
#pragma once

#define PY_SSIZE_T_CLEAN
#include <Python.h>

#include "engine/state.h"

enum { MOST_FIELDS = 24 };

/* A layout's class and keys, looked up once. */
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

/* `by_name` is a dict that maps each layout's name to a subclass of dict. Returns false if it lacks
 * one. */
bool state_prepare(StateClasses *classes, PyObject *by_name, int revision);

/* Returns NULL, with an exception set, if memory runs out. */
PyObject *state_build(const StateClasses *classes, const State *state);
