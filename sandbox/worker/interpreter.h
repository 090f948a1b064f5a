/* The embedded Python, and the `_botarena` module through which worker/python reaches the host. */
#pragma once

#define PY_SSIZE_T_CLEAN
#include <Python.h>

#include "engine/note.h"
#include "engine/rules.h"

#include <stdbool.h>

/* Starts Python and imports the runtime and a NULL-ended list of standard modules. */
bool interpreter_start(char **preloaded);

/* Looks up a name in the botarena_runtime module, and returns a borrowed reference. */
PyObject *interpreter_lookup(const char *name);

/* Stores the match's rules, which a bot can read by importing the kit. */
void interpreter_set_rules(const Rules *rules);

/* Call this before loading the bot or calling `decide`. From then on, notes are labelled with
 * `tick`, and an interrupt from the host raises Timeout in the bot. */
void interpreter_begin_call(int tick, unsigned limit_ms);
void interpreter_end_call(void);

/* Sends the current Python exception to the host as a fault. */
void interpreter_report_fault(void);
