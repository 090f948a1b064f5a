#include "worker/answer.h"

#include "native/action.h"

/* The fast path: reads an (action, memory) tuple of plain built-in types without running any Python
 * code. Returns false for any other answer. */
static bool read_plain(PyObject *answer, ActionFrame *frame) {
    Action action;
    if (!PyTuple_CheckExact(answer) || PyTuple_GET_SIZE(answer) != 2 ||
        !action_read_plain(PyTuple_GET_ITEM(answer, 0), &action))
        return false;
    *frame = (ActionFrame){.tick = frame->tick,
                           .type = action.type,
                           .has_facing = action.has_facing,
                           .dx = action.vector.x,
                           .dy = action.vector.y,
                           .facing_dx = action.facing.x,
                           .facing_dy = action.facing.y};
    return true;
}

PyObject *answer_read(PyObject *returned, ActionFrame *frame) {
    if (read_plain(returned, frame))
        return Py_NewRef(PyTuple_GET_ITEM(returned, 1));
    PyObject *make_plain = interpreter_lookup("plain_answer");
    PyObject *plain = make_plain ? PyObject_CallOneArg(make_plain, returned) : NULL, *memory = NULL;
    if (plain && read_plain(plain, frame))
        memory = Py_NewRef(PyTuple_GET_ITEM(plain, 1));
    else if (!PyErr_Occurred())
        PyErr_SetString(PyExc_ValueError, "the action is not valid");
    Py_XDECREF(plain);
    return memory;
}
