#include "worker/state.h"

enum { MOST_FIELDS = 24 };

/* A layout's class and keys, looked up once. */
typedef struct {
    PyTypeObject *class;
    const Field *fields;
    PyObject *keys[MOST_FIELDS];
    int count;
} Mould;

/* The second are for those of its fields that are records. */
static Mould state_mould, record_moulds[MOST_FIELDS];

static void prepare(Mould *mould, const Layout *layout, PyObject *classes, int revision) {
    mould->class = (PyTypeObject *)Py_NewRef(PyDict_GetItemString(classes, layout->name));
    mould->fields = layout->fields;
    for (const Field *field = layout->fields; field_is_in(field, revision); field++)
        mould->keys[mould->count++] = PyUnicode_InternFromString(field->key);
}

void state_prepare(PyObject *classes, int revision) {
    prepare(&state_mould, &STATE_LAYOUT, classes, revision);
    for (int i = 0; i < state_mould.count; i++)
        if (state_mould.fields[i].layout)
            prepare(&record_moulds[i], state_mould.fields[i].layout, classes, revision);
}

static PyObject *build_value(const Field *field, const void *record) {
    double number = field_get(field, record);
    if (field->type == FIELD_ACTION)
        return PyUnicode_FromString(ACTION_TABLE[(int)number].name);
    return field->type != FIELD_REAL && number == (double)(long)number
               ? PyLong_FromLong((long)number)
               : PyFloat_FromDouble(number);
}

/* Fills the dict from below, past the methods that freeze it. */
// NOLINTNEXTLINE(misc-no-recursion): a record holds only numbers
static PyObject *build(const Mould *mould, const void *values) {
    PyObject *record = PyDict_Type.tp_new(mould->class, NULL, NULL);
    for (int i = 0; record && i < mould->count; i++) {
        const Field *field = &mould->fields[i];
        PyObject *value = field->layout ? build(&record_moulds[i], field_place(field, values))
                                        : build_value(field, values);
        if (!value || PyDict_SetItem(record, mould->keys[i], value) != 0)
            Py_CLEAR(record);
        Py_XDECREF(value);
    }
    return record;
}

PyObject *state_build(const State *state) {
    return build(&state_mould, state);
}
