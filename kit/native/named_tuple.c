#include "named_tuple.h"

#include <structmember.h>

/* The definition and its name are never freed, because the class uses them until Python exits. */
static bool add_slot(PyTypeObject *type, PyObject *name, int index) {
    const char *spelled = PyUnicode_AsUTF8(Py_NewRef(name));
    PyMemberDef *definition = spelled ? PyMem_RawMalloc(sizeof *definition) : NULL;
    if (!definition)
        return false;
    *definition = (PyMemberDef){.name = spelled,
                                .type = T_OBJECT_EX,
                                .offset = (Py_ssize_t)offsetof(PyTupleObject, ob_item) +
                                          index * type->tp_itemsize,
                                .flags = READONLY};
    PyObject *slot = PyDescr_NewMember(type, definition);
    bool added = slot && PyObject_SetAttr((PyObject *)type, name, slot) == 0;
    Py_XDECREF(slot);
    return added;
}

bool named_tuple_prepare(PyTypeObject *type, int count) {
    PyObject *fields = PyObject_GetAttrString((PyObject *)type, "__annotations__"), *name;
    bool prepared = fields && PyDict_Check(fields) && PyDict_GET_SIZE(fields) == count &&
                    type->tp_base == &PyTuple_Type &&
                    type->tp_basicsize == PyTuple_Type.tp_basicsize;
    /* A slot is read without a check of the tuple's length. So every instance gets room for all the
     * fields, even one that a bot makes too short. */
    if (prepared)
        type->tp_basicsize += count * type->tp_itemsize;
    int index = 0;
    for (Py_ssize_t position = 0; prepared && PyDict_Next(fields, &position, &name, NULL);)
        prepared = add_slot(type, name, index++);
    Py_XDECREF(fields);
    if (!prepared)
        PyErr_SetString(PyExc_TypeError, "this is not one of the kit's tuples");
    return prepared;
}

PyObject *named_tuple_of(PyTypeObject *type, PyObject **items, int count) {
    PyObject *tuple = type->tp_alloc(type, 0); /* the class's own size has room for the items */
    bool is_whole = tuple;
    if (tuple)
        Py_SET_SIZE(tuple, count);
#if PY_VERSION_HEX >= 0x030E0000
    if (tuple) /* from Python 3.14 a tuple caches its hash, and -1 means not yet computed */
        ((PyTupleObject *)tuple)->ob_hash = -1;
#endif
    for (int i = 0; i < count; i++) {
        is_whole &= items[i] != NULL;
        if (tuple)
            PyTuple_SET_ITEM(tuple, i, items[i]);
        else
            Py_XDECREF(items[i]);
    }
    if (!is_whole)
        Py_CLEAR(tuple);
    return tuple;
}
