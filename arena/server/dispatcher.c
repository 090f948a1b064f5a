#include "dispatcher.h"

#include "ledger/jobs.h"
#include "ledger/open.h"
#include "ledger/tries.h"
#include "queue.h"
#include "runner.h"
#include "support/print.h"
#include "support/stop.h"

enum { MOST_WARM = 2, LOOK_SECONDS = 2 };

typedef struct {
    Runner runner;
    JobKind kind;
    GThread *thread; /* NULL while this Place is idle */
    int finished;    /* atomic */
} Place;

struct Dispatcher {
    const Server *server;
    Ledger *ledger;
    GPtrArray *places; /* an array of Place; only the dispatcher's thread changes it */
    GThread *thread;
    GMutex mutex;
    GCond woken;
    bool has_news, ending;
};

void dispatcher_wake(Dispatcher *dispatcher) {
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&dispatcher->mutex);
    dispatcher->has_news = true;
    g_cond_signal(&dispatcher->woken);
}

static void wake(void *dispatcher) {
    dispatcher_wake(dispatcher);
}

static void place_free(void *data) {
    Place *place = data;
    g_clear_pointer(&place->thread, g_thread_join);
    g_clear_pointer(&place->runner.job, job_free);
    g_clear_pointer(&place->runner.sandbox, sandbox_close);
    lanes_free(place->runner.lanes);
    ledger_close(place->runner.ledger);
    g_free(place);
}

static Place *add_place(Dispatcher *dispatcher, JobKind kind, GError **error) {
    const ServerSettings *settings = dispatcher->server->settings;
    Ledger *ledger = ledger_open(settings->home, HOME_CHANGE, error);
    if (!ledger)
        return NULL;
    int lanes = kind == JOB_CHALLENGE ? 1 : settings->lanes;
    Place place = {.runner = {.server = dispatcher->server,
                              .ledger = ledger,
                              .lanes = lanes_new(settings->sandbox, lanes, NULL),
                              .slowed = wake,
                              .context = dispatcher},
                   .kind = kind};
    g_ptr_array_add(dispatcher->places, g_memdup2(&place, sizeof place));
    return dispatcher->places->pdata[dispatcher->places->len - 1];
}

static guint count_idle(const Dispatcher *dispatcher, JobKind kind, Place **first) {
    guint count = 0;
    for (guint i = dispatcher->places->len; i-- > 0;) {
        Place *place = dispatcher->places->pdata[i];
        if (!place->thread && place->kind == kind && ++count)
            *first = place;
    }
    return count;
}

static void clear_finished(Dispatcher *dispatcher) {
    for (guint i = dispatcher->places->len; i-- > 0;) {
        Place *place = dispatcher->places->pdata[i], *idle;
        if (!place->thread || !g_atomic_int_get(&place->finished))
            continue;
        g_clear_pointer(&place->thread, g_thread_join);
        g_clear_pointer(&place->runner.job, job_free);
        if (count_idle(dispatcher, place->kind, &idle) > MOST_WARM)
            g_ptr_array_remove_index(dispatcher->places, i);
    }
}

static bool may_start(const Dispatcher *dispatcher, const Job *job, int tier) {
    g_autoptr(GArray) running = g_array_new(FALSE, FALSE, sizeof(RunningJob));
    for (guint i = 0; i < dispatcher->places->len; i++) {
        Place *place = dispatcher->places->pdata[i];
        RunningJob one = {.job = place->runner.job,
                          .tier = g_atomic_int_get(&place->runner.tier),
                          .awaits_fetch = runner_is_kept_waiting(&place->runner)};
        if (place->thread)
            g_array_append_val(running, one);
    }
    return queue_may_start(running, job, tier);
}

static void *run_job(void *data) {
    Place *place = data;
    runner_run(&place->runner);
    g_atomic_int_set(&place->finished, true);
    dispatcher_wake(place->runner.context);
    return NULL;
}

/* Starts the job in an idle Place (a reusable runner), or in a new one if none is idle. A slow job
 * never takes the last idle Place, so that the next quick job finds sandboxes already started. */
static bool start_job(Dispatcher *dispatcher, Job **job, int tier, GError **error) {
    Place *place = NULL;
    if (count_idle(dispatcher, (*job)->kind, &place) <= (tier > 0) &&
        !(place = add_place(dispatcher, (*job)->kind, error)))
        return false;
    place->runner.job = g_steal_pointer(job);
    place->runner.tier = tier;
    place->finished = false;
    place->thread = g_thread_new("job", run_job, place);
    return true;
}

static bool start_jobs(Dispatcher *dispatcher, GPtrArray *listed, GError **error) {
    g_autoptr(GPtrArray) jobs = listed;
    while (jobs->len > 0 && !stop_requested()) {
        g_autoptr(Job) job = g_ptr_array_steal_index(jobs, 0);
        int tier = tier_of_cost(job->cost_us);
        if (may_start(dispatcher, job, tier) && !start_job(dispatcher, &job, tier, error))
            return false;
    }
    return true;
}

/* Finished jobs must be cleared before the open jobs are listed. In the other order, a job could be
 * listed as open, then finish and be cleared, and so be started a second time. */
static bool dispatch(Dispatcher *dispatcher, GError **error) {
    Ledger *ledger = dispatcher->ledger;
    clear_finished(dispatcher);
    if (!start_jobs(dispatcher, ledger_open_jobs(ledger), error) || !ledger_ok(ledger, error))
        return false;
    return !ledger_has_tries(ledger) ||
           (start_jobs(dispatcher, ledger_open_jobs(ledger_tries(ledger)), error) &&
            ledger_expire_tries(ledger, dispatcher->server->settings->try_limits, error));
}

/* Waits for a wake-up, or for LOOK_SECONDS. Returns false when the dispatcher should end. */
static bool await_news(Dispatcher *dispatcher) {
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&dispatcher->mutex);
    gint64 until = g_get_monotonic_time() + (gint64)LOOK_SECONDS * G_USEC_PER_SEC;
    while (!dispatcher->has_news &&
           g_cond_wait_until(&dispatcher->woken, &dispatcher->mutex, until))
        continue;
    dispatcher->has_news = false;
    return !dispatcher->ending;
}

static void *run_dispatcher(void *dispatcher) {
    do {
        g_autoptr(GError) error = NULL;
        if (!dispatch(dispatcher, &error))
            warning("%s", error->message);
    } while (await_news(dispatcher));
    return NULL;
}

void dispatcher_join(Dispatcher *dispatcher) {
    g_mutex_lock(&dispatcher->mutex);
    dispatcher->ending = true;
    g_mutex_unlock(&dispatcher->mutex);
    dispatcher_wake(dispatcher);
    g_clear_pointer(&dispatcher->thread, g_thread_join);
    g_ptr_array_unref(dispatcher->places);
    g_clear_pointer(&dispatcher->ledger, ledger_close);
    g_free(dispatcher);
}

static bool warm_up(Dispatcher *dispatcher, JobKind kind, GError **error) {
    const Place *place = add_place(dispatcher, kind, error);
    return place && lanes_check(place->runner.lanes, error);
}

/* Cleans up the stored tries. A failure is only a warning, so that damaged tries cannot stop the
 * server from starting. */
static void tidy_tries(Ledger *ledger, TryLimits limits) {
    g_autoptr(GError) error = NULL;
    if (ledger_has_tries(ledger) &&
        !(ledger_tidy_tries(ledger, &error) && ledger_expire_tries(ledger, limits, &error)))
        warning("%s", error->message);
}

Dispatcher *dispatcher_start(const Server *server, GError **error) {
    Dispatcher *dispatcher = g_new0(Dispatcher, 1);
    dispatcher->server = server;
    dispatcher->places = g_ptr_array_new_with_free_func(place_free);
    dispatcher->ledger = ledger_open(server->settings->home, HOME_CHANGE, error);
    if (!dispatcher->ledger || !warm_up(dispatcher, JOB_SUBMIT, error) ||
        !warm_up(dispatcher, JOB_CHALLENGE, error)) {
        dispatcher_join(dispatcher);
        return NULL;
    }
    tidy_tries(dispatcher->ledger, server->settings->try_limits);
    dispatcher->thread = g_thread_new("dispatcher", run_dispatcher, dispatcher);
    return dispatcher;
}
