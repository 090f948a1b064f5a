#include "worker/answer.h"

#include "native/state.h"
#include "wire/frames.h"
#include "worker/channel.h"
#include "worker/play.h"
#include "worker/problem.h"

typedef struct {
    PyObject *decide, *memory;
    /* The memory that the bot returned with its last answer. It replaces `memory` if the host
     * accepts that answer. */
    PyObject *offered_memory;
    unsigned tick_ms;
    StateClasses classes;
} Player;

static void confine(const Confinement *confinement, bool prepared) {
    struct {
        FrameHeader header;
        LimitsFrame limits;
    } frame;
    channel_receive(&frame, sizeof frame);
    if (!prepared || !confine_worker(confinement, &frame.limits)) {
        channel_send(FRAME_BROKEN, problem_text(), strlen(problem_text()) + 1);
        _exit(1);
    }
    channel_send(FRAME_CONFINED, &(ConfinedFrame){.python = (uint32_t)Py_Version},
                 sizeof(ConfinedFrame));
}

static PyObject *receive_bytes(size_t size) {
    PyObject *bytes = PyBytes_FromStringAndSize(NULL, (Py_ssize_t)size);
    if (!bytes)
        _exit(1);
    channel_receive(PyBytes_AS_STRING(bytes), size);
    return bytes;
}

static void load(Player *player) {
    PyObject *files = PyList_New(0), *bytecode = Py_None;
    FrameHeader header;
    for (channel_receive(&header, sizeof header); header.type != FRAME_LOAD;
         channel_receive(&header, sizeof header)) {
        if (header.type == FRAME_FILE)
            PyList_Append(files, receive_bytes(header.size));
        else
            bytecode = receive_bytes(header.size);
    }
    LoadFrame frame;
    channel_receive(&frame, sizeof frame);
    interpreter_set_rules(&frame.rules);
    interpreter_begin_call(TICK_LOAD, frame.rules.load_ms);
    PyObject *loaded = PyObject_CallFunction(
        interpreter_lookup("load"), "OOIKIi", files, bytecode, frame.wants_bytecode,
        (unsigned long long)frame.random_seed, frame.checks, frame.rules.revision);
    interpreter_end_call();
    if (!loaded) {
        interpreter_report_fault();
        _exit(1);
    }
    player->decide = PyTuple_GET_ITEM(loaded, 0);
    player->memory = PyDict_New();
    player->tick_ms = frame.rules.tick_ms;
    if (!state_prepare(&player->classes, PyTuple_GET_ITEM(loaded, 1), frame.rules.revision))
        _exit(1);
    channel_send(FRAME_LOADED, NULL, 0);
}

static void play_tick(Player *player, const TickFrame *frame) {
    interpreter_begin_call(frame->state.tick, player->tick_ms);
    if (frame->accepted && player->offered_memory)
        Py_SETREF(player->memory, Py_NewRef(player->offered_memory));
    Py_CLEAR(player->offered_memory);

    ActionFrame action = {.tick = frame->state.tick};
    PyObject *state = state_build(&player->classes, &frame->state);
    PyObject *returned =
        state ? PyObject_Vectorcall(player->decide, (PyObject *[]){state, player->memory}, 2, NULL)
              : NULL;
    if (returned)
        player->offered_memory = answer_read(returned, &action);
    Py_XDECREF(returned);
    Py_XDECREF(state);
    interpreter_end_call();

    if (player->offered_memory)
        channel_send_action(&action);
    else
        interpreter_report_fault();
}

_Noreturn void play_as_worker(const Confinement *confinement, bool prepared) {
    static Player player;
    channel_open();
    confine(confinement, prepared);
    load(&player);
    for (;;) {
        struct {
            FrameHeader header;
            TickFrame tick;
        } frame;
        channel_receive(&frame, sizeof frame);
        play_tick(&player, &frame.tick);
    }
}
