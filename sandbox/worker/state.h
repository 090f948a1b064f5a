/* Builds the `state` argument of `decide`, using the engine's table of fields and the kit's
 * classes. */
#pragma once

#include "worker/interpreter.h"

#include "engine/state.h"

/* `classes` is a dict that maps each layout's name to its Python class. */
void state_prepare(PyObject *classes, int revision);
/* Returns NULL, with an exception set, if memory runs out. */
PyObject *state_build(const State *state);
