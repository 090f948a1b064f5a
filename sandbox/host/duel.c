#include "host/worker.h"

#include <errno.h>
#include <poll.h>

struct Duel {
    DuelPlan plan;
    Worker workers[SIDES];
    int started;
};

/* Prints are polled after answers: what was printed before an answer is then never missed. */
enum { WAIT_ANSWERS, WAIT_PRINTS, WAIT_REQUESTS, WAITS };

uint64_t duel_random_seed(int64_t match_seed, int side) {
    return (uint64_t)match_seed * SIDES + (uint64_t)side;
}

static void list_waits(const Worker *worker, struct pollfd waits[WAITS]) {
    const Channel *channel = &worker->channel;
    bool sending = worker->awaited && channel->unsent->len > 0;
    waits[WAIT_ANSWERS] = (struct pollfd){worker->awaited ? channel->answers : -1, POLLIN, 0};
    waits[WAIT_PRINTS] = (struct pollfd){worker->awaited ? channel->prints : -1, POLLIN, 0};
    waits[WAIT_REQUESTS] = (struct pollfd){sending ? channel->requests : -1, POLLOUT, 0};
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

static bool await_verdicts(Duel *duel, GError **error) {
    Worker *workers = duel->workers;
    for (int64_t now = wall_now(); workers[0].awaited || workers[1].awaited;) {
        struct pollfd waits[SIDES * WAITS];
        int64_t patience = CLOCK_LOOK_INTERVAL;
        for (size_t side = 0; side < SIDES; side++) {
            list_waits(&workers[side], &waits[side * WAITS]);
            if (workers[side].awaited)
                patience = CLAMP(workers[side].next_look - now, 0, patience);
        }
        if (ppoll(waits, G_N_ELEMENTS(waits), &(struct timespec){0, patience}, NULL) < 0 &&
            errno != EINTR)
            return fail_errno(error, FAILURE_HOST, "cannot wait for the workers");
        now = wall_now();
        for (size_t side = 0; side < SIDES; side++)
            if (!attend(&workers[side], &waits[side * WAITS], now, error))
                return false;
    }
    return true;
}

static bool start_and_load(Duel *duel, Sandbox *sandbox, GError **error) {
    for (int side = 0; side < SIDES; side++) {
        duel->started++;
        if (!worker_start(&duel->workers[side], sandbox, &duel->plan, side, error))
            return false;
    }
    if (!await_verdicts(duel, error))
        return false;
    for (int side = 0; side < SIDES; side++)
        worker_ask_to_load(&duel->workers[side]);
    return await_verdicts(duel, error);
}

Duel *duel_start(Sandbox *sandbox, const DuelPlan *plan, bool unloaded[SIDES], GError **error) {
    g_autoptr(Duel) duel = g_new0(Duel, 1);
    duel->plan = *plan;
    if (!start_and_load(duel, sandbox, error))
        return NULL;
    for (int side = 0; side < SIDES; side++)
        unloaded[side] = duel->workers[side].decision.conduct != CONDUCT_GOOD;
    return g_steal_pointer(&duel);
}

bool duel_decide(Duel *duel, const View views[SIDES], Decision decisions[SIDES], GError **error) {
    for (int side = 0; side < SIDES; side++)
        worker_ask_to_decide(&duel->workers[side], &views[side]);
    if (!await_verdicts(duel, error))
        return false;
    for (int side = 0; side < SIDES; side++)
        decisions[side] = duel->workers[side].decision;
    return true;
}

const char *duel_python(const Duel *duel) {
    uint32_t version = duel->workers[0].confined.python;
    g_autofree char *text =
        g_strdup_printf("%u.%u.%u", version >> 24, version >> 16 & 0xff, version >> 8 & 0xff);
    return g_intern_string(text);
}

Usage duel_usage(const Duel *duel, int side) {
    return duel->workers[side].usage;
}

bool duel_is_idle(const Duel *duel) {
    for (const Worker *worker = duel->workers; worker < duel->workers + SIDES; worker++)
        if (probe_cpu(&worker->probe) - worker->clock.answered.cpu > 2 * MILLISECOND)
            return false;
    return true;
}

bool duel_finish(Duel *duel, Usage usage[SIDES], GError **error) {
    for (int side = 0; side < SIDES; side++) {
        if (!worker_end(&duel->workers[side], error))
            return false;
        usage[side] = duel->workers[side].usage;
    }
    return true;
}

void duel_free(Duel *duel) {
    for (int side = 0; side < duel->started; side++)
        worker_clear(&duel->workers[side]);
    g_free(duel);
}
