/* GLib builds its locks on futexes, which ThreadSanitizer cannot see. These functions stand in
 * front of GLib's, and tell the sanitizer what each one orders. */
#include <dlfcn.h>
#include <glib.h>
#include <sanitizer/tsan_interface.h>

#define REAL(name) ((__typeof__(&(name)))dlsym(RTLD_NEXT, #name))

void g_mutex_lock(GMutex *mutex) {
    REAL(g_mutex_lock)(mutex);
    __tsan_acquire(mutex);
}

void g_mutex_unlock(GMutex *mutex) {
    __tsan_release(mutex);
    REAL(g_mutex_unlock)(mutex);
}

void g_cond_wait(GCond *cond, GMutex *mutex) {
    __tsan_release(mutex);
    REAL(g_cond_wait)(cond, mutex);
    __tsan_acquire(mutex);
}

gboolean g_cond_wait_until(GCond *cond, GMutex *mutex, gint64 end_time) {
    __tsan_release(mutex);
    gboolean signalled = REAL(g_cond_wait_until)(cond, mutex, end_time);
    __tsan_acquire(mutex);
    return signalled;
}

static void *acquired(void *item) {
    if (item)
        __tsan_acquire(item);
    return item;
}

void g_async_queue_push(GAsyncQueue *queue, void *data) {
    __tsan_release(data);
    REAL(g_async_queue_push)(queue, data);
}

void g_async_queue_push_front(GAsyncQueue *queue, void *item) {
    __tsan_release(item);
    REAL(g_async_queue_push_front)(queue, item);
}

void *g_async_queue_pop(GAsyncQueue *queue) {
    return acquired(REAL(g_async_queue_pop)(queue));
}

void *g_async_queue_timeout_pop(GAsyncQueue *queue, guint64 timeout) {
    return acquired(REAL(g_async_queue_timeout_pop)(queue, timeout));
}

typedef struct {
    GFunc run;
    void *context;
} Task;

static void run_task(void *data, void *context) {
    Task *task = acquired(context);
    task->run(acquired(data), task->context);
    __tsan_release(task);
}

GThreadPool *g_thread_pool_new(GFunc func, void *user_data, int max_threads, gboolean exclusive,
                               GError **error) {
    Task *task = g_memdup2(&(Task){.run = func, .context = user_data}, sizeof(Task));
    __tsan_release(task);
    return REAL(g_thread_pool_new)(run_task, task, max_threads, exclusive, error);
}

gboolean g_thread_pool_push(GThreadPool *pool, void *data, GError **error) {
    __tsan_release(data);
    return REAL(g_thread_pool_push)(pool, data, error);
}

void g_thread_pool_free(GThreadPool *pool, gboolean immediate, gboolean wait_) {
    void *task = pool->user_data;
    REAL(g_thread_pool_free)(pool, immediate, wait_);
    g_free(acquired(task));
}

void *g_once_impl(GOnce *once, GThreadFunc func, void *arg) {
    static GRecMutex mutex;
    g_rec_mutex_lock(&mutex); /* a pthread mutex, which the sanitizer does see */
    if (once->status != G_ONCE_STATUS_READY) {
        once->retval = func(arg);
        __atomic_store_n(&once->status, G_ONCE_STATUS_READY, __ATOMIC_RELEASE);
    }
    g_rec_mutex_unlock(&mutex);
    return once->retval;
}

/* Whoever drops the last reference has seen all that the other holders did. */
static _Thread_local GDestroyNotify clear_box;

static void acquire_and_clear(void *box) {
    clear_box(acquired(box));
}

void g_atomic_rc_box_release_full(void *mem_block, GDestroyNotify clear_func) {
    __tsan_release(mem_block);
    clear_box = clear_func;
    REAL(g_atomic_rc_box_release_full)(mem_block, acquire_and_clear);
}
