#include "module.h"

#include "action.h"
#include "game.h"
#include "state.h"

static PyObject *python_step, *python_state;
static StateClasses state_classes[ENGINE_REVISION + 1];

static PyObject *call_python(PyObject *function, PyObject *game, PyObject *const *arguments,
                             Py_ssize_t count, PyObject *keywords) {
    PyObject *method = PyMethod_New(function, game);
    PyObject *result =
        method ? PyObject_Vectorcall(method, arguments, (size_t)count, keywords) : NULL;
    Py_XDECREF(method);
    return result;
}

static bool read_decision(PyObject *action, Decision *decision) {
    *decision = (Decision){.conduct = action == Py_None ? CONDUCT_FAULT : CONDUCT_GOOD};
    return action == Py_None || action_read_plain(action, &decision->action);
}

static PyObject *step(PyObject *game, PyObject *const *arguments, Py_ssize_t count,
                      PyObject *keywords) {
    Decision decisions[SIDES];
    Match match;
    Rules rules;
    if (count == SIDES && !keywords && read_decision(arguments[0], &decisions[0]) &&
        read_decision(arguments[1], &decisions[1]) && game_read(game, &match, &rules)) {
        match_step(&match, decisions);
        if (match_is_finite(&match))
            return game_after(game, &match, decisions);
    }
    return call_python(python_step, game, arguments, count, keywords);
}

static PyObject *state(PyObject *game, PyObject *const *arguments, Py_ssize_t count,
                       PyObject *keywords) {
    Match match;
    Rules rules;
    if (count == 1 && !keywords && PyUnicode_CheckExact(arguments[0]) &&
        game_read(game, &match, &rules))
        for (int side = 0; side < SIDES; side++)
            if (PyUnicode_CompareWithASCIIString(arguments[0], WINNER_NAMES[side]) == 0) {
                State seen = match_state(&match, side);
                return state_build(&state_classes[rules.revision], &seen);
            }
    return call_python(python_state, game, arguments, count, keywords);
}

static bool replace_method(PyTypeObject *game, PyMethodDef *definition, PyObject **former) {
    *former = PyObject_GetAttrString((PyObject *)game, definition->ml_name);
    PyObject *method = *former ? PyDescr_NewMethod(game, definition) : NULL;
    bool replaced =
        method && PyObject_SetAttrString((PyObject *)game, definition->ml_name, method) == 0;
    Py_XDECREF(method);
    return replaced;
}

/* `by_revision` is a list with a dict of the state's classes for each revision, from 1. */
static bool prepare_states(PyObject *by_revision) {
    for (int revision = 1; revision <= ENGINE_REVISION; revision++) {
        PyObject *by_name = PyList_GetItem(by_revision, revision - 1);
        if (!by_name || !state_prepare(&state_classes[revision], by_name, revision)) {
            PyErr_SetString(PyExc_TypeError, "these are not the kit's classes of state");
            return false;
        }
        state_speed_up_reading(&state_classes[revision]);
    }
    return true;
}

static PyObject *accelerate(PyObject *module, PyObject *arguments) {
    static PyMethodDef methods[] = {
        {"step", _PyCFunction_CAST(step), METH_FASTCALL | METH_KEYWORDS,
         "step($self, action_a, action_b)\n--\n\nPlay one tick, and return a new Game."},
        {"state", _PyCFunction_CAST(state), METH_FASTCALL | METH_KEYWORDS,
         "state($self, side)\n--\n\nReturn the state that this side's decide would receive."}};
    PyTypeObject *game, *fighter, *hill, *rules;
    PyObject *states;
    /* Only the first Game class is accelerated, because the C methods rely on its slot offsets. A
     * later class keeps its Python methods. */
    if (python_step)
        Py_RETURN_NONE;
    bool done =
        PyArg_ParseTuple(arguments, "O!O!O!O!O!", &PyType_Type, &game, &PyType_Type, &fighter,
                         &PyType_Type, &hill, &PyType_Type, &rules, &PyList_Type, &states) &&
        prepare_states(states) && game_prepare(game, fighter, hill, rules) &&
        replace_method(game, &methods[0], &python_step) &&
        replace_method(game, &methods[1], &python_state);
    return done ? Py_NewRef(Py_None) : NULL;
}

PyMODINIT_FUNC PyInit__native(void) {
    static PyMethodDef functions[] = {{"accelerate", accelerate, METH_VARARGS, NULL}, {0}};
    static PyModuleDef definition = {
        .m_base = PyModuleDef_HEAD_INIT, .m_name = "_native", .m_size = -1, .m_methods = functions};
    return action_names_prepare() ? PyModule_Create(&definition) : NULL;
}
