/* Sends what a bot draws with the kit. */
#pragma once

#include "worker/interpreter.h"

/* `arguments` holds a shape's name, a colour, a text and two to four numbers. Returns NULL, with an
 * exception set, if they have other types. */
PyObject *marks_send(int tick, PyObject *arguments);
