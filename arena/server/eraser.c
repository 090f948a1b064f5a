#include "eraser.h"

#include "ladder/erasing.h"
#include "support/print.h"
#include "support/stop.h"
#include "support/text.h"

/* The thread also checks for pending erasures at this interval, even if nothing wakes it. An
 * erasure can be left pending by a running tournament, a failure or a restart. */
enum { LOOK_SECONDS = 60 };

struct Eraser {
    const char *home;
    /* Push the Eraser's pointer to wake the thread, or this queue's own pointer to end it. */
    GAsyncQueue *calls;
    GThread *thread;
};

static void *keep_erasing(void *data) {
    Eraser *eraser = data;
    void *call = NULL;
    while (call != eraser->calls) {
        g_autoptr(GPtrArray) problems = texts_new();
        g_autoptr(GError) error = NULL;
        if (!stop_requested() && !erase_as_asked(eraser->home, problems, &error))
            warning("a bot is still to be erased: %s", error->message);
        warn_of_each(problems);
        call = g_async_queue_timeout_pop(eraser->calls, (guint64)LOOK_SECONDS * G_USEC_PER_SEC);
    }
    return NULL;
}

Eraser *eraser_start(const char *home) {
    Eraser *eraser =
        g_memdup2(&(Eraser){.home = home, .calls = g_async_queue_new()}, sizeof(Eraser));
    eraser->thread = g_thread_new("eraser", keep_erasing, eraser);
    return eraser;
}

void eraser_wake(Eraser *eraser) {
    g_async_queue_push(eraser->calls, eraser);
}

void eraser_join(Eraser *eraser) {
    g_async_queue_push_front(eraser->calls, eraser->calls);
    g_thread_join(eraser->thread);
    g_async_queue_unref(eraser->calls);
    g_free(eraser);
}
