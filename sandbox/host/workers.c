#include "host/worker.h"

#include <errno.h>
#include <poll.h>
#include <sched.h>

struct Workers {
    WorkersPlan plan;
    Worker each[SIDES];
    int started;
    int64_t yields_from; /* The host skips sched_yield until this wall-clock time. */
};

/* The order of one worker's pipes in the poll array. The prints pipe comes after the answers pipe,
 * so a poll that sees an answer also sees any output printed before it. */
enum { WAIT_ANSWERS, WAIT_PRINTS, WAIT_REQUESTS, WAITS };

static void list_waits(const Worker *worker, struct pollfd waits[WAITS]) {
    const Channel *channel = &worker->channel;
    bool sending = worker->awaited && channel->unsent->len > 0;
    waits[WAIT_ANSWERS] = (struct pollfd){
        .fd = worker->awaited ? channel->answers : -1, .events = POLLIN, .revents = 0};
    waits[WAIT_PRINTS] = (struct pollfd){
        .fd = worker->awaited ? channel->prints : -1, .events = POLLIN, .revents = 0};
    waits[WAIT_REQUESTS] =
        (struct pollfd){.fd = sending ? channel->requests : -1, .events = POLLOUT, .revents = 0};
}

static bool attend(Worker *worker, const struct pollfd waits[WAITS], int64_t now, GError **error) {
    if (waits[WAIT_PRINTS].revents)
        channel_collect_prints(&worker->channel);
    if (waits[WAIT_REQUESTS].revents)
        channel_flush(&worker->channel);
    if (waits[WAIT_ANSWERS].revents && !worker_listen(worker, error))
        return false;
    return !worker->awaited || now < worker->next_look || worker_look(worker, error);
}

static bool await_verdicts(Workers *workers, GError **error) {
    Worker *each = workers->each;
    for (int64_t now = monotonic_now(); each[0].awaited || each[1].awaited;) {
        struct pollfd waits[SIDES * WAITS];
        int64_t patience = CLOCK_LOOK_INTERVAL;
        for (size_t side = 0; side < SIDES; side++) {
            list_waits(&each[side], &waits[side * WAITS]);
            if (each[side].awaited)
                patience = CLAMP(each[side].next_look - now, 0, patience);
        }
        if (ppoll(waits, G_N_ELEMENTS(waits), &(struct timespec){0, patience}, NULL) < 0 &&
            errno != EINTR)
            return fail_errno(error, FAILURE_HOST, "cannot wait for the workers");
        now = monotonic_now();
        for (size_t side = 0; side < SIDES; side++)
            if (!attend(&each[side], &waits[side * WAITS], now, error))
                return false;
    }
    return true;
}

/* Asks for both workers to be started before waiting for either, so that two outer sandboxes start
 * in parallel. */
static bool start_both(Workers *workers, Sandbox *sandbox, GError **error) {
    for (int side = 0; side < SIDES; side++) {
        workers->started++;
        if (!worker_start(&workers->each[side], sandbox, &workers->plan, side, error))
            return false;
    }
    return worker_ask_to_confine(&workers->each[0], error) &&
           worker_ask_to_confine(&workers->each[1], error) && await_verdicts(workers, error) &&
           worker_open_meter(&workers->each[0], error) &&
           worker_open_meter(&workers->each[1], error);
}

static void clear_started(Workers *workers) {
    for (int side = 0; side < workers->started; side++)
        worker_clear(&workers->each[side]);
    workers->started = 0;
}

/* If the start fails with a reused outer sandbox, retries with new ones. Otherwise, a bot that
 * broke its outer sandbox could make the next start fail, and so stop a tournament. Only the
 * failure of a new outer sandbox counts as a failure of the host. */
static bool start_and_load(Workers *workers, Sandbox *sandbox, GError **error) {
    bool started = start_both(workers, sandbox, error);
    if (!started && (workers->each[0].lease.is_used || workers->each[1].lease.is_used)) {
        g_clear_error(error);
        clear_started(workers);
        sandbox_destroy_outer_sandboxes(sandbox);
        started = start_both(workers, sandbox, error);
    }
    for (int side = 0; started && side < SIDES; side++)
        worker_ask_to_load(&workers->each[side]);
    return started && await_verdicts(workers, error);
}

Workers *workers_start(Sandbox *sandbox, const WorkersPlan *plan, bool unloaded[SIDES],
                       GError **error) {
    g_autoptr(Workers) workers = g_new0(Workers, 1);
    workers->plan = *plan;
    if (!start_and_load(workers, sandbox, error))
        return NULL;
    for (int side = 0; side < SIDES; side++)
        unloaded[side] = workers->each[side].decision.conduct != CONDUCT_GOOD;
    return g_steal_pointer(&workers);
}

/* Yields the CPU core, which the host shares with the workers. If they answer during the yield, the
 * host avoids sleeping and being woken, which saves a fifth of the time of a quick tick. But a
 * yield can also give an unrelated program a whole time slice. So after a slow yield, the host
 * stops yielding for fifty times as long as that yield took. */
static void yield_to_workers(Workers *workers) {
    int64_t before = monotonic_now();
    if (before < workers->yields_from)
        return;
    sched_yield();
    int64_t took = monotonic_now() - before;
    if (took > MILLISECOND / 2)
        workers->yields_from = before + 50 * took;
}

bool workers_decide(Workers *workers, const State states[SIDES], Decision decisions[SIDES],
                    GError **error) {
    for (int side = 0; side < SIDES; side++)
        worker_ask_to_decide(&workers->each[side], &states[side]);
    yield_to_workers(workers);
    if (!await_verdicts(workers, error))
        return false;
    for (int side = 0; side < SIDES; side++)
        decisions[side] = workers->each[side].decision;
    return true;
}

const char *workers_python(const Workers *workers) {
    uint32_t version = workers->each[0].confined.python;
    g_autofree char *text =
        g_strdup_printf("%u.%u.%u", version >> 24, version >> 16 & 0xff, version >> 8 & 0xff);
    return g_intern_string(text);
}

Usage workers_usage(const Workers *workers, int side) {
    return workers->each[side].usage;
}

bool workers_are_idle(const Workers *workers) {
    for (const Worker *worker = workers->each; worker < workers->each + SIDES; worker++)
        if (clock_cpu_since_answer(&worker->clock, meter_cpu(worker->meter)) > 2 * MILLISECOND)
            return false;
    return true;
}

bool workers_finish(Workers *workers, Usage usage[SIDES], GError **error) {
    for (int side = 0; side < SIDES; side++) {
        if (!worker_finish(&workers->each[side], error))
            return false;
        usage[side] = workers->each[side].usage;
    }
    return true;
}

void workers_free(Workers *workers) {
    clear_started(workers);
    g_free(workers);
}
