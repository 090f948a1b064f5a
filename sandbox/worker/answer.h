/* Turns what `decide` returned into an action frame. */
#pragma once

#include "worker/interpreter.h"

#include "wire/frames.h"

/* Fills in `frame`, and returns a new reference to the memory that the bot returned. On failure,
 * returns NULL with an exception set. */
PyObject *answer_read(PyObject *returned, ActionFrame *frame);
