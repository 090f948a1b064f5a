/* The kit's accelerator, `_native`. It replaces Game.step and Game.state with methods that call
 * engine/, and holds no rule of the game. Each method takes only the usual arguments, and passes
 * any other call to the Python method that it replaced. So both versions accept and refuse the same
 * calls.
 *
 * The sandbox's worker has this folder built in, and `pip install` compiles it with setup.py. */
#pragma once

#define PY_SSIZE_T_CLEAN
#include <Python.h>

PyMODINIT_FUNC
PyInit__native(void); // NOLINT(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp):
                      // Python chooses the name
