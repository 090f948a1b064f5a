/* The embedded Python, and the `_botarena` module through which worker/python reaches the host. */
#pragma once

#define PY_SSIZE_T_CLEAN
#include <Python.h>

#include "engine/note.h"
#include "engine/rules.h"

#include <stdbool.h>

/* Starts Python and imports the runtime and a NULL-ended list of standard modules. */
bool interpreter_start(char **preloaded);

/* A name in the botarena_runtime module, borrowed. */
PyObject *interpreter_lookup(const char *name);

/* For a bot that imports the kit. */
void interpreter_set_rules(const Rules *rules);

/* Starts the load or a tick: notes carry this tick, and the host's interrupt raises Timeout. */
void interpreter_begin_call(int tick, unsigned limit_ms);
void interpreter_end_call(void);

/* Answers with the exception that is set, as a fault. */
void interpreter_report_fault(void);
