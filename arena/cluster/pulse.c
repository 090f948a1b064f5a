#include "pulse.h"

#include "support/stop.h"

#include <signal.h>

struct Pulse {
    FILE *results;
    GAsyncQueue *stop;
    GThread *thread;
};

/* On a line of its own, even after a banner that has no end. */
static void beat(FILE *results) {
    if ((fputs("\n" PULSE_LINE "\n", results) < 0 || fflush(results) != 0) && !stop_requested())
        raise(SIGTERM);
}

static void *keep_beating(void *data) {
    const Pulse *pulse = data;
    while (!g_async_queue_timeout_pop(pulse->stop, G_USEC_PER_SEC / 2))
        beat(pulse->results);
    return NULL;
}

Pulse *pulse_start(FILE *results) {
    Pulse *pulse = g_new(Pulse, 1);
    *pulse = (Pulse){results, g_async_queue_new()};
    signal(SIGPIPE, SIG_IGN); /* so that the sandboxes are closed in good order */
    beat(results);
    pulse->thread = g_thread_new("pulse", keep_beating, pulse);
    return pulse;
}

void pulse_stop(Pulse *pulse) {
    g_async_queue_push(pulse->stop, pulse);
    g_thread_join(pulse->thread);
    g_async_queue_unref(pulse->stop);
    g_free(pulse);
}
