#include "state.h"

static getattrofunc python_getattr;

static PyObject *record_getattr(PyObject *record, PyObject *name) {
    PyObject *value = PyDict_GetItemWithError(record, name);
    return value ? Py_NewRef(value) : PyErr_Occurred() ? NULL : python_getattr(record, name);
}

static void speed_up_reading(PyTypeObject *type) {
    if (!python_getattr)
        python_getattr = type->tp_getattro;
    if (type->tp_getattro != python_getattr || !PyType_HasFeature(type, Py_TPFLAGS_HEAPTYPE))
        return;
    type->tp_getattro = record_getattr;
    type->tp_as_mapping->mp_subscript = PyDict_Type.tp_as_mapping->mp_subscript;
    PyType_Modified(type);
}

static bool prepare(RecordClass *record_class, const Layout *layout, PyObject *by_name,
                    int revision) {
    PyObject *type = PyDict_GetItemString(by_name, layout->name);
    if (!type || !PyType_Check(type) || !PyType_IsSubtype((PyTypeObject *)type, &PyDict_Type))
        return false;
    *record_class =
        (RecordClass){.type = (PyTypeObject *)Py_NewRef(type), .fields = layout->fields};
    for (const Field *field = layout->fields; field_is_in(field, revision); field++)
        if (!(record_class->keys[record_class->count++] = PyUnicode_InternFromString(field->key)))
            return false;
    return true;
}

bool state_prepare(StateClasses *classes, PyObject *by_name, int revision) {
    bool prepared = prepare(&classes->state, &STATE_LAYOUT, by_name, revision);
    for (int i = 0; prepared && i < classes->state.count; i++)
        if (classes->state.fields[i].layout)
            prepared =
                prepare(&classes->parts[i], classes->state.fields[i].layout, by_name, revision);
    return prepared;
}

void state_speed_up_reading(const StateClasses *classes) {
    speed_up_reading(classes->state.type);
    for (int i = 0; i < classes->state.count; i++)
        if (classes->state.fields[i].layout)
            speed_up_reading(classes->parts[i].type);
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
static PyObject *build(const StateClasses *classes, const RecordClass *record_class,
                       const void *values) {
    PyObject *record = PyDict_Type.tp_new(record_class->type, NULL, NULL);
    for (int i = 0; record && i < record_class->count; i++) {
        const Field *field = &record_class->fields[i];
        PyObject *value = field->layout
                              ? build(classes, &classes->parts[i], field_place(field, values))
                              : build_value(field, values);
        if (!value || PyDict_SetItem(record, record_class->keys[i], value) != 0)
            Py_CLEAR(record);
        Py_XDECREF(value);
    }
    return record;
}

PyObject *state_build(const StateClasses *classes, const State *state) {
    return build(classes, &classes->state, state);
}
