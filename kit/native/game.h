/* Converts between the kit's Game objects and the engine's Match. */
#pragma once

#define PY_SSIZE_T_CLEAN
#include <Python.h>

#include "engine/match.h"

/* Takes the kit's classes. Returns false, with an exception set, if they are not as expected. */
bool game_prepare(PyTypeObject *game, PyTypeObject *fighter, PyTypeObject *hill,
                  PyTypeObject *rules);

/* Returns false, with no exception set, unless the game is unfinished and has only values that a
 * real match could have. The match points at `rules`. */
bool game_read(PyObject *game, Match *match, Rules *rules);

/* False if arithmetic has produced a NaN, which a made-up facing of (0, 0) can cause. */
bool match_is_finite(const Match *match);

/* A new Game for the match, with the Python rules of `before`, which game_read has just accepted.
 */
PyObject *game_after(PyObject *before, const Match *match, const Decision decisions[SIDES]);
