#include "action.h"

enum { KEY_TYPE, KEY_DX, KEY_DY, KEY_FACING_DX, KEY_FACING_DY, KEY_COUNT };

static PyObject *keys[KEY_COUNT], *names[ACTION_TYPE_COUNT];

bool action_names_prepare(void) {
    static const char *const spelled[KEY_COUNT] = {"type", "dx", "dy", "facing_dx", "facing_dy"};
    for (int i = 0; i < KEY_COUNT; i++)
        if (!(keys[i] = PyUnicode_InternFromString(spelled[i])))
            return false;
    for (int i = 0; i < ACTION_TYPE_COUNT; i++)
        if (!(names[i] = PyUnicode_InternFromString(ACTION_TABLE[i].name)))
            return false;
    return true;
}

PyObject *action_name(ActionType type) {
    return names[type];
}

/* Python interns the strings in a bot's code, so comparing pointers nearly always finds them. */
static int index_of(PyObject *text, PyObject *const *known, int count) {
    for (int i = 0; i < count; i++)
        if (text == known[i])
            return i;
    for (int i = 0; i < count && PyUnicode_CheckExact(text); i++)
        if (PyUnicode_Compare(text, known[i]) == 0)
            return i;
    return count;
}

ActionType action_type_of(PyObject *name) {
    return index_of(name, names, ACTION_TYPE_COUNT);
}

static bool read_number(PyObject *value, double *number) {
    if (value && PyFloat_CheckExact(value))
        return isfinite(*number = PyFloat_AS_DOUBLE(value));
    if (!value || !PyLong_CheckExact(value))
        return false;
    *number = PyLong_AsDouble(value);
    if (!PyErr_Occurred())
        return true;
    PyErr_Clear();
    return false;
}

/* Iterates over the dict, which is quicker than five lookups and cannot run any of the bot's
 * code. */
bool action_read_plain(PyObject *dict, Action *action) {
    PyObject *values[KEY_COUNT] = {0}, *key, *value;
    if (!PyDict_CheckExact(dict))
        return false;
    for (Py_ssize_t position = 0; PyDict_Next(dict, &position, &key, &value);) {
        int index = index_of(key, keys, KEY_COUNT);
        if (index == KEY_COUNT)
            return false;
        values[index] = value;
    }
    *action =
        (Action){.type = values[KEY_TYPE] ? action_type_of(values[KEY_TYPE]) : ACTION_TYPE_COUNT};
    Py_ssize_t size = PyDict_GET_SIZE(dict);
    if (action->type == ACTION_TYPE_COUNT || !action_has_vector(action->type))
        return action->type != ACTION_TYPE_COUNT && size == 1;
    if (!read_number(values[KEY_DX], &action->vector.x) ||
        !read_number(values[KEY_DY], &action->vector.y))
        return false;
    action->has_facing = action_takes_facing(action->type) && size == KEY_COUNT;
    if (!action->has_facing)
        return size == 3;
    return read_number(values[KEY_FACING_DX], &action->facing.x) &&
           read_number(values[KEY_FACING_DY], &action->facing.y);
}
