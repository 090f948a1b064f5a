#include "worker/interpreter.h"

#include "native/module.h"
#include "python_files.h"
#include "support/embedded.h"
#include "worker/channel.h"
#include "worker/marks.h"
#include "worker/problem.h"
#include <signal.h>

extern const EmbeddedFile RUNTIME_BYTECODE[];

static PyObject *runtime, *timeout_type;
static Rules match_rules;

static struct {
    int tick;
    bool interruptible;
    double earliest_interrupt;
} call;

static double now_ms(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec * 1e3 + (double)now.tv_nsec / 1e6;
}

void interpreter_set_rules(const Rules *rules) {
    match_rules = *rules;
}

void interpreter_begin_call(int tick, unsigned limit_ms) {
    /* Interrupts are ignored for the first half of the time limit. An interrupt meant for the
     * previous call can arrive late, and must not stop this call. */
    call.earliest_interrupt = now_ms() + limit_ms / 2.0;
    call.tick = tick;
    call.interruptible = true;
}

void interpreter_end_call(void) {
    call.interruptible = false;
}

static void send_note(Cause cause, const char *strings, size_t size) {
    struct {
        NoteFrame head;
        char strings[NOTE_FRAME_LIMIT - sizeof(NoteFrame)];
    } frame;
    frame.head = (NoteFrame){.tick = call.tick, .cause = cause};
    size = size < sizeof frame.strings ? size : sizeof frame.strings;
    memcpy(frame.strings, strings, size);
    channel_send(cause_kind(cause) == NOTE_FAULT ? FRAME_FAULT : FRAME_WARNING, &frame,
                 sizeof frame.head + size);
}

static PyObject *native_send_note(PyObject *module, PyObject *arguments) {
    const char *name, *strings;
    Py_ssize_t size;
    if (!PyArg_ParseTuple(arguments, "sy#", &name, &strings, &size))
        return NULL;
    for (Cause cause = 0; cause < CAUSE_COUNT; cause++)
        if (strcmp(name, CAUSE_NAMES[cause]) == 0)
            send_note(cause, strings, (size_t)size);
    Py_RETURN_NONE;
}

/* Sends a shape that the bot drew, but ignores it outside `decide`. There is then no tick to draw
 * on, and the host would treat a MARK frame as a protocol violation. */
static PyObject *native_send_mark(PyObject *module, PyObject *arguments) {
    return call.interruptible && call.tick != TICK_LOAD ? marks_send(call.tick, arguments)
                                                        : Py_NewRef(Py_None);
}

static PyObject *native_send_bytecode(PyObject *module, PyObject *bytecode) {
    char *bytes;
    Py_ssize_t size;
    if (PyBytes_AsStringAndSize(bytecode, &bytes, &size) != 0)
        return NULL;
    /* Bytecode that is too large is replaced by an empty frame. The host accepts only the first
     * bytecode frame, so sending none would let the bot send a forged one. */
    channel_send(FRAME_BYTECODE, bytes, size <= BYTECODE_LIMIT ? (size_t)size : 0);
    Py_RETURN_NONE;
}

static PyObject *native_match_rules(PyObject *module, PyObject *arguments) {
    const Angles *angles = &match_rules.angles;
    PyObject *rules = Py_BuildValue("{sdsdsd}", "cone_cos", angles->cone_cos, "turn_cos",
                                    angles->turn_cos, "turn_sin", angles->turn_sin);
    for (const Rule *rule = RULE_TABLE; rules && rule < RULE_TABLE + RULE_COUNT; rule++) {
        double number = rules_get(&match_rules, rule);
        PyObject *value = rule->whole ? PyLong_FromDouble(number) : PyFloat_FromDouble(number);
        if (!value || PyDict_SetItemString(rules, rule->key, value) != 0)
            Py_CLEAR(rules);
        Py_XDECREF(value);
    }
    return rules;
}

static PyObject *native_on_interrupt(PyObject *module, PyObject *arguments) {
    if (!call.interruptible || now_ms() < call.earliest_interrupt)
        Py_RETURN_NONE;
    PyErr_SetString(timeout_type, "out of time");
    return NULL;
}

static PyObject *action_names(void) {
    PyObject *names = PyTuple_New(ACTION_TYPE_COUNT);
    for (int i = 0; names && i < ACTION_TYPE_COUNT; i++)
        PyTuple_SET_ITEM(names, i, PyUnicode_InternFromString(ACTION_TABLE[i].name));
    return names;
}

/* Returns a tuple of how many numbers each action takes: 0, 2 (dx and dy), or 4 (also the
 * facing). */
static PyObject *action_number_counts(void) {
    PyObject *counts = PyTuple_New(ACTION_TYPE_COUNT);
    for (int i = 0; counts && i < ACTION_TYPE_COUNT; i++)
        PyTuple_SET_ITEM(counts, i,
                         PyLong_FromLong(2L * (action_has_vector(i) + action_takes_facing(i))));
    return counts;
}

static PyObject *create_native_module(void) {
    static PyMethodDef methods[] = {{"send_note", native_send_note, METH_VARARGS, NULL},
                                    {"send_mark", native_send_mark, METH_VARARGS, NULL},
                                    {"send_bytecode", native_send_bytecode, METH_O, NULL},
                                    {"match_rules", native_match_rules, METH_NOARGS, NULL},
                                    {"on_interrupt", native_on_interrupt, METH_VARARGS, NULL},
                                    {0}};
    static PyModuleDef definition = {
        .m_base = PyModuleDef_HEAD_INIT, .m_name = "_botarena", .m_size = -1, .m_methods = methods};
    PyObject *module = PyModule_Create(&definition);
    /* Not an Exception, so that a bot's `except Exception` does not swallow it. */
    timeout_type = PyErr_NewException("botarena.Timeout", PyExc_BaseException, NULL);
    bool filled = module && PyModule_AddObjectRef(module, "Timeout", timeout_type) == 0 &&
                  PyModule_AddObject(module, "ACTION_NAMES", action_names()) == 0 &&
                  PyModule_AddObject(module, "ACTION_NUMBER_COUNTS", action_number_counts()) == 0 &&
                  PyModule_AddIntMacro(module, INTERRUPT_SIGNAL) == 0 &&
                  PyModule_AddIntMacro(module, LOG_LIMIT) == 0;
    return filled ? module : NULL;
}

static void register_runtime(void) {
    enum { MOST_MODULES = 32 };
    static struct _frozen modules[MOST_MODULES + 1];
    for (int i = 0; i < MOST_MODULES && RUNTIME_BYTECODE[i].name; i++)
        modules[i] =
            (struct _frozen){.name = RUNTIME_BYTECODE[i].name,
                             .code = (const unsigned char *)RUNTIME_BYTECODE[i].data,
                             .size = (int)RUNTIME_BYTECODE[i].size,
                             .is_package = strcmp(RUNTIME_BYTECODE[i].name, "botarena_kit") == 0};
    PyImport_FrozenModules = modules;
    PyImport_AppendInittab("_botarena", create_native_module);
}

static PyStatus initialize(void) {
    PyPreConfig early;
    PyPreConfig_InitIsolatedConfig(&early);
    early.utf8_mode = 1;
    PyStatus status = Py_PreInitialize(&early);
    if (PyStatus_Exception(status))
        return status;
    PyConfig config;
    PyConfig_InitIsolatedConfig(&config);
    config.site_import = 0;
    config.write_bytecode = 0;
    config.use_hash_seed = 1;
    config.hash_seed = 0;
    config.module_search_paths_set = 1;
    PyWideStringList_Append(&config.module_search_paths, L"" PYTHON_STDLIB);
    PyWideStringList_Append(&config.module_search_paths, L"" PYTHON_EXTENSIONS);
    PyConfig_SetString(&config, &config.home, L"" PYTHON_PREFIX);
    PyConfig_SetString(&config, &config.executable, L"" PYTHON_PREFIX "/bin/python3");
    status = Py_InitializeFromConfig(&config);
    PyConfig_Clear(&config);
    return status;
}

/* Gives None a fixed hash. Before Python 3.12, the hash comes from None's address, so the order of
 * a set that holds None could differ from one process to the next. */
static Py_hash_t hash_none(PyObject *none) {
    return 0xfca86420;
}

bool interpreter_start(char **preloaded) {
    register_runtime();
    PyStatus status = initialize();
    if (PyStatus_Exception(status))
        return problem_set("cannot start Python from " PYTHON_STDLIB);
    Py_TYPE(Py_None)->tp_hash = hash_none;
    /* Sets sys._stdlib_dir, without which `os` has no __file__. Python leaves it unset when it is
     * given an explicit search path. */
    PySys_SetObject("_stdlib_dir", PyUnicode_FromString(PYTHON_STDLIB));
    for (; *preloaded; preloaded++)
        if (!PyImport_ImportModule(*preloaded))
            return problem_set("cannot import from Python's standard library in " PYTHON_STDLIB);
    PyObject *accelerator = PyInit__native();
    if (!accelerator ||
        PyDict_SetItemString(PyImport_GetModuleDict(), "botarena_kit._native", accelerator) != 0)
        return problem_set("cannot start the kit's accelerator");
    runtime = PyImport_ImportModule("botarena_runtime");
    return (runtime && PyObject_CallMethod(runtime, "prepare", NULL)) ||
           problem_set("cannot start the worker's runtime");
}

PyObject *interpreter_lookup(const char *name) {
    return PyDict_GetItemString(PyModule_GetDict(runtime), name);
}

void interpreter_report_fault(void) {
    PyObject *type, *exception, *traceback;
    PyErr_Fetch(&type, &exception, &traceback);
    PyErr_NormalizeException(&type, &exception, &traceback);
    if (traceback)
        PyException_SetTraceback(exception, traceback);
    PyObject *reported = PyObject_CallMethod(runtime, "report_fault", "(O)", exception);
    if (!reported) {
        /* Falls back to a fixed message. Describing a fault needs memory and stack, and the bot may
         * have used up either. */
        static const char OUT_OF_MEMORY[] = "\0MemoryError: the bot is out of memory\0";
        static const char UNKNOWN[] = "\0an exception that could not be described\0";
        bool memory = PyErr_ExceptionMatches(PyExc_MemoryError);
        PyErr_Clear();
        send_note(CAUSE_EXCEPTION, memory ? OUT_OF_MEMORY : UNKNOWN,
                  memory ? sizeof OUT_OF_MEMORY : sizeof UNKNOWN);
    }
    Py_XDECREF(reported);
    Py_XDECREF(type);
    Py_XDECREF(exception);
    Py_XDECREF(traceback);
}
