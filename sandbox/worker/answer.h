/* Turns what `decide` returned into an action frame. */
#pragma once

#include "worker/interpreter.h"

#include "wire/frames.h"

void answer_prepare(void);

/* Fills in the action and gives the memory, or is NULL with an exception set. */
PyObject *answer_read(PyObject *returned, ActionFrame *frame);
