#include "worker/state.h"

enum { STATE, POSITION, FACING, SHAPES, MOST_FIELDS = 9 };

static struct {
    PyTypeObject *class;
    PyObject *fields; /* the tuple of its keys */
} shapes[SHAPES];

void state_prepare(PyObject *classes) {
    for (int i = 0; i < SHAPES; i++) {
        PyObject *class = Py_NewRef(PyTuple_GET_ITEM(classes, i));
        shapes[i].class = (PyTypeObject *)class;
        shapes[i].fields = PyObject_GetAttrString(class, "_fields");
    }
}

/* Fills the dict from below, past the methods that freeze it. Takes over the values. */
static PyObject *build(int shape, PyObject *const *values, int count) {
    PyObject *record = PyDict_Type.tp_new(shapes[shape].class, shapes[shape].fields, NULL);
    for (int i = 0; i < count; i++) {
        if (record &&
            (!values[i] ||
             PyDict_SetItem(record, PyTuple_GET_ITEM(shapes[shape].fields, i), values[i]) != 0))
            Py_CLEAR(record);
        Py_XDECREF(values[i]);
    }
    return record;
}

static PyObject *build_pair(int shape, const double pair[2]) {
    return build(shape, (PyObject *[]){PyFloat_FromDouble(pair[0]), PyFloat_FromDouble(pair[1])},
                 2);
}

static PyObject *build_hp(double hp) {
    return hp == (double)(long)hp ? PyLong_FromLong((long)hp) : PyFloat_FromDouble(hp);
}

PyObject *state_build(const TickFrame *frame) {
    PyObject *values[MOST_FIELDS] = {build_pair(POSITION, frame->own_position),
                                     build_pair(POSITION, frame->opponent_position),
                                     build_pair(FACING, frame->own_facing),
                                     build_pair(FACING, frame->opponent_facing),
                                     build_hp(frame->own_hp),
                                     build_hp(frame->opponent_hp),
                                     PyLong_FromLong(frame->cooldown),
                                     PyLong_FromLong(frame->uses),
                                     PyLong_FromLong(frame->tick)};
    return build(STATE, values, MOST_FIELDS);
}
