/* Sends what a bot draws with the kit. */
#pragma once

#include "worker/interpreter.h"

/* Takes a shape's name, a colour, a text and up to four numbers. NULL, with an exception set, if
 * they have other types. */
PyObject *marks_send(int tick, PyObject *arguments);
