#include "worker/state.h"

enum { MOST_FIELDS = 24 };

/* A layout's class and keys, looked up once. */
typedef struct {
    PyTypeObject *class;
    const Field *fields;
    PyObject *keys[MOST_FIELDS];
    int count;
} RecordClass;

/* record_classes[i] is used when field i of the state is itself a record. */
static RecordClass state_record_class, record_classes[MOST_FIELDS];

static void prepare(RecordClass *record_class, const Layout *layout, PyObject *classes,
                    int revision) {
    record_class->class = (PyTypeObject *)Py_NewRef(PyDict_GetItemString(classes, layout->name));
    record_class->fields = layout->fields;
    for (const Field *field = layout->fields; field_is_in(field, revision); field++)
        record_class->keys[record_class->count++] = PyUnicode_InternFromString(field->key);
}

void state_prepare(PyObject *classes, int revision) {
    prepare(&state_record_class, &STATE_LAYOUT, classes, revision);
    for (int i = 0; i < state_record_class.count; i++)
        if (state_record_class.fields[i].layout)
            prepare(&record_classes[i], state_record_class.fields[i].layout, classes, revision);
}

static PyObject *build_value(const Field *field, const void *record) {
    double number = field_get(field, record);
    if (field->type == FIELD_ACTION)
        return PyUnicode_FromString(ACTION_TABLE[(int)number].name);
    return field->type != FIELD_REAL && number == (double)(long)number
               ? PyLong_FromLong((long)number)
               : PyFloat_FromDouble(number);
}

/* Fills the record through the C dict API, which bypasses the methods that make it read-only. */
// NOLINTNEXTLINE(misc-no-recursion): a record holds only numbers
static PyObject *build(const RecordClass *record_class, const void *values) {
    PyObject *record = PyDict_Type.tp_new(record_class->class, NULL, NULL);
    for (int i = 0; record && i < record_class->count; i++) {
        const Field *field = &record_class->fields[i];
        PyObject *value = field->layout ? build(&record_classes[i], field_place(field, values))
                                        : build_value(field, values);
        if (!value || PyDict_SetItem(record, record_class->keys[i], value) != 0)
            Py_CLEAR(record);
        Py_XDECREF(value);
    }
    return record;
}

PyObject *state_build(const State *state) {
    return build(&state_record_class, state);
}
