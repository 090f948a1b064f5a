/* Builds a tick's `state` by the engine's table, from classes of the kit. */
#pragma once

#include "worker/interpreter.h"

#include "engine/state.h"

/* Takes a dict of the classes, by the names of their layouts. */
void state_prepare(PyObject *classes, int revision);
/* NULL, with an exception set, if there is no memory. */
PyObject *state_build(const State *state);
