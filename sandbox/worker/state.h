/* Builds a tick's `state`, whose behaviour is in kit/botarena/__init__.py. */
#pragma once

#include "worker/interpreter.h"

#include "wire/frames.h"

/* Takes the classes to build from: a tuple of State, Position and Facing. */
void state_prepare(PyObject *classes);

/* NULL, with an exception set, if there is no memory. */
PyObject *state_build(const TickFrame *frame);
