/* Reads an action in its usual form: a dict with no extra keys and no subclassed types. */
#pragma once

#define PY_SSIZE_T_CLEAN
#include <Python.h>

#include "engine/action.h"

/* Call this once, before the others. Returns false if memory runs out. */
bool action_names_prepare(void);

/* A borrowed reference to the type's name. */
PyObject *action_name(ActionType type);

/* Returns ACTION_TYPE_COUNT unless the object is an exact str that names an action. */
ActionType action_type_of(PyObject *name);

/* Returns false, with no exception set, if the action is not in the usual form. The caller then
 * leaves the action to the kit's Python code. */
bool action_read_plain(PyObject *dict, Action *action);
