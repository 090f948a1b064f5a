#include "worker/answer.h"

enum { KEY_TYPE, KEY_DX, KEY_DY, KEY_FACING_DX, KEY_FACING_DY, KEY_COUNT };

static PyObject *keys[KEY_COUNT], *names, *make_plain;

void answer_prepare(void) {
    static const char *const spelled[KEY_COUNT] = {"type", "dx", "dy", "facing_dx", "facing_dy"};
    for (int i = 0; i < KEY_COUNT; i++)
        keys[i] = PyUnicode_InternFromString(spelled[i]);
    names = Py_NewRef(interpreter_lookup("ACTION_NAMES"));
    make_plain = Py_NewRef(interpreter_lookup("plain_answer"));
}

static bool read_number(PyObject *action, int key, double *number) {
    PyObject *value = PyDict_GetItem(action, keys[key]);
    if (!value || !(PyFloat_CheckExact(value) || PyLong_CheckExact(value)))
        return false;
    *number = PyFloat_AsDouble(value);
    if (!PyErr_Occurred())
        return isfinite(*number);
    PyErr_Clear();
    return false;
}

static bool read_type(PyObject *action, ActionFrame *frame) {
    PyObject *name = PyDict_GetItem(action, keys[KEY_TYPE]);
    if (!name || !PyUnicode_CheckExact(name))
        return false;
    for (frame->type = 0; frame->type < ACTION_TYPE_COUNT; frame->type++)
        if (PyUnicode_Compare(name, PyTuple_GET_ITEM(names, frame->type)) == 0)
            return true;
    return false;
}

/* Reads the usual answer, which has exact built-in types and no extra keys, without running Python
 * code. Returns false for any other answer. */
static bool read_plain(PyObject *answer, ActionFrame *frame) {
    *frame = (ActionFrame){.tick = frame->tick};
    if (!PyTuple_CheckExact(answer) || PyTuple_GET_SIZE(answer) != 2)
        return false;
    PyObject *action = PyTuple_GET_ITEM(answer, 0);
    if (!PyDict_CheckExact(action) || !read_type(action, frame))
        return false;
    Py_ssize_t size = PyDict_GET_SIZE(action);
    if (!action_has_vector(frame->type))
        return size == 1;
    if (!read_number(action, KEY_DX, &frame->dx) || !read_number(action, KEY_DY, &frame->dy))
        return false;
    frame->has_facing = action_takes_facing(frame->type) && size == KEY_COUNT;
    if (!frame->has_facing)
        return size == 3;
    return read_number(action, KEY_FACING_DX, &frame->facing_dx) &&
           read_number(action, KEY_FACING_DY, &frame->facing_dy);
}

PyObject *answer_read(PyObject *returned, ActionFrame *frame) {
    if (read_plain(returned, frame))
        return Py_NewRef(PyTuple_GET_ITEM(returned, 1));
    PyObject *plain = PyObject_CallOneArg(make_plain, returned), *memory = NULL;
    if (plain && read_plain(plain, frame))
        memory = Py_NewRef(PyTuple_GET_ITEM(plain, 1));
    else if (plain)
        PyErr_SetString(PyExc_ValueError, "the action is not valid");
    Py_XDECREF(plain);
    return memory;
}
