#include "heartbeat.h"

#include "support/stop.h"

#include <signal.h>

struct Heartbeat {
    FILE *results;
    GAsyncQueue *stop;
    GThread *thread;
};

/* The leading newline puts the heartbeat on its own line, even after a login banner that does not
 * end with a newline. */
static void beat(FILE *results) {
    if ((fputs("\n" HEARTBEAT_LINE "\n", results) < 0 || fflush(results) != 0) && !stop_requested())
        raise(SIGTERM);
}

static void *keep_beating(void *data) {
    const Heartbeat *heartbeat = data;
    while (!g_async_queue_timeout_pop(heartbeat->stop, G_USEC_PER_SEC / 2))
        beat(heartbeat->results);
    return NULL;
}

Heartbeat *heartbeat_start(FILE *results) {
    Heartbeat *heartbeat = g_new(Heartbeat, 1);
    *heartbeat = (Heartbeat){.results = results, .stop = g_async_queue_new()};
    signal(SIGPIPE, SIG_IGN); /* so that the sandboxes close cleanly even if the pipe breaks */
    beat(results);
    heartbeat->thread = g_thread_new("heartbeat", keep_beating, heartbeat);
    return heartbeat;
}

void heartbeat_stop(Heartbeat *heartbeat) {
    g_async_queue_push(heartbeat->stop, heartbeat);
    g_thread_join(heartbeat->thread);
    g_async_queue_unref(heartbeat->stop);
    g_free(heartbeat);
}
