#include "worker/marks.h"

#include "worker/channel.h"

/* Returns true if another mark may be sent. The worker sends one mark more than the host's limit,
 * so that the host can warn of the excess without receiving a flood of marks. */
static bool has_room(int tick) {
    static int last_tick, on_this_tick, in_all;
    on_this_tick = tick == last_tick ? on_this_tick : 0;
    last_tick = tick;
    if (on_this_tick > MOST_MARKS_A_TICK || in_all > MOST_MARKS)
        return false;
    in_all += ++on_this_tick <= MOST_MARKS_A_TICK;
    return true;
}

PyObject *marks_send(int tick, PyObject *arguments) {
    Mark mark = {.tick = tick};
    const char *shape, *colour, *text;
    double *numbers = mark.numbers;
    if (!PyArg_ParseTuple(arguments, "sssdd|dd", &shape, &colour, &text, &numbers[0], &numbers[1],
                          &numbers[2], &numbers[3]))
        return NULL;
    while (mark.shape < SHAPE_COUNT && strcmp(shape, SHAPE_NAMES[mark.shape]) != 0)
        mark.shape++;
    snprintf(mark.colour, sizeof mark.colour, "%s", colour);
    snprintf(mark.text, sizeof mark.text, "%s", text);
    if (mark_is_valid(&mark) && has_room(tick))
        channel_send(FRAME_MARK, &mark, sizeof mark);
    Py_RETURN_NONE;
}
