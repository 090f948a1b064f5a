/* Builds the kit's Fighter and Hill, which are tuples whose items have names, and makes those names
 * quick to read. */
#pragma once

#define PY_SSIZE_T_CLEAN
#include <Python.h>

#include <stdbool.h>

/* Turns each of the `count` annotated fields of a subclass of tuple into a slot, which Python reads
 * in one instruction. Returns false, with an exception set, if the class has other fields. */
bool named_tuple_prepare(PyTypeObject *type, int count);

/* Builds a tuple of a prepared class, and steals the references in `items`. Returns NULL if any
 * item is NULL. */
PyObject *named_tuple_of(PyTypeObject *type, PyObject **items, int count);
