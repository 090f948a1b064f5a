/* Converts between the kit's Game objects and the engine's Match. */
#pragma once

#define PY_SSIZE_T_CLEAN
#include <Python.h>

#include "engine/match.h"

/* Stores the kit's classes. Returns false, with an exception set, if they are not as expected. */
bool game_prepare(PyTypeObject *game, PyTypeObject *fighter, PyTypeObject *hill,
                  PyTypeObject *rules);

/* Converts a Game into `match` and `rules`, and points the match at `rules`. Returns false, with no
 * exception set, if the game is finished or has a value that no real match could have. */
bool game_read(PyObject *game, Match *match, Rules *rules);

/* False if arithmetic has produced a NaN, which a made-up facing of (0, 0) can cause. */
bool match_is_finite(const Match *match);

/* Returns a new Game for the match, which shares the Rules object of `before`. game_read must have
 * just accepted `before`. */
PyObject *game_after(PyObject *before, const Match *match, const Decision decisions[SIDES]);
