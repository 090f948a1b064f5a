#include "play/lanes.h"

#include "play/rematch.h"
#include "support/progress.h"
#include "support/stop.h"

#include <malloc.h>
#include <sched.h>

#define COLLECT_EVERY (G_USEC_PER_SEC / 2)

/* Lanes wait for a slow collector, such as a ledger on a stalled disk, before fights pile up. */
enum { MOST_UNCOLLECTED = 4096 };

enum { KEPT_BYTES = 2 << 20 };

typedef struct {
    Lanes *lanes;
    int core;
    Sandbox *sandbox;
    GThread *thread;
} Lane;

struct Lanes {
    char *sandbox;
    bool show_progress;
    int count;
    Lane *each;
    /* The run in hand, under the mutex. */
    GMutex mutex;
    GCond changed;
    const Work *work;
    gint64 started;
    int running;
    GPtrArray *ended;
    GError *failure;
};

/* A match that hops between cores is half as slow again. Counting from the current core spreads out
 * several commands that each use few. */
static int next_core(const cpu_set_t *usable, int core) {
    do
        core = (core + 1) % CPU_SETSIZE;
    while (!CPU_ISSET(core, usable));
    return core;
}

Lanes *lanes_new(const char *sandbox, int jobs, bool show_progress) {
    cpu_set_t usable;
    if (sched_getaffinity(0, sizeof usable, &usable) != 0)
        memset(&usable, 0xff, sizeof usable);
    /* Keep a replay's buffers for the next match, rather than have the kernel clear new ones. */
    mallopt(M_MMAP_THRESHOLD, KEPT_BYTES);
    mallopt(M_TRIM_THRESHOLD, KEPT_BYTES);
    Lanes *lanes = g_new0(Lanes, 1);
    lanes->sandbox = g_strdup(sandbox);
    lanes->show_progress = show_progress;
    lanes->count = jobs ? jobs : MIN(CPU_COUNT(&usable), (int)g_get_num_processors());
    lanes->each = g_new0(Lane, lanes->count);
    for (int i = 0, core = MAX(sched_getcpu(), 0); i < lanes->count; i++) {
        core = next_core(&usable, core);
        lanes->each[i] = (Lane){lanes, core};
    }
    return lanes;
}

void lanes_free(Lanes *lanes) {
    for (int i = 0; i < lanes->count; i++)
        g_clear_pointer(&lanes->each[i].sandbox, sandbox_close);
    g_free(lanes->each);
    g_free(lanes->sandbox);
    g_free(lanes);
}

static bool take_fixture(Lanes *lanes, Fixture *fixture) {
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&lanes->mutex);
    const Work *work = lanes->work;
    while (lanes->ended->len >= MOST_UNCOLLECTED)
        g_cond_wait(&lanes->changed, &lanes->mutex);
    if (lanes->failure || stop_requested() || lanes->started == work->count ||
        (work->deadline && g_get_monotonic_time() >= work->deadline))
        return false;
    lanes->started++;
    *fixture = work->next(work->context);
    return true;
}

/* Takes over the error, and keeps it if it is the first. */
static void note_failure(Lanes *lanes, GError *error) {
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&lanes->mutex);
    if (lanes->failure)
        g_error_free(error);
    else
        lanes->failure = error;
}

static Fight *play_fairly(Sandbox *sandbox, const Fixture *fixture, GError **error) {
    g_autoptr(Fight) first = fight_play(sandbox, fixture, error);
    if (!first || !fixture->counts || !rematch_is_due(first))
        return g_steal_pointer(&first);
    g_autoptr(Fight) second = fight_play(sandbox, fixture, error);
    return second && !rematch_stands(first, second) ? g_steal_pointer(&first)
                                                    : g_steal_pointer(&second);
}

static bool play_one(Lane *lane, const Fixture *fixture, GError **error) {
    Lanes *lanes = lane->lanes;
    const Work *work = lanes->work;
    if (!lane->sandbox)
        lane->sandbox = sandbox_open(lanes->sandbox, error);
    g_autoptr(Fight) fight = lane->sandbox ? play_fairly(lane->sandbox, fixture, error) : NULL;
    if (!fight)
        g_clear_pointer(&lane->sandbox, sandbox_close); /* a later run gets a fresh one */
    if (!fight || (work->digest && !work->digest(work->context, fight, error)))
        return false;
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&lanes->mutex);
    g_ptr_array_add(lanes->ended, g_steal_pointer(&fight));
    return true;
}

static void *run_lane(void *data) {
    Lane *lane = data;
    Lanes *lanes = lane->lanes;
    cpu_set_t core;
    CPU_ZERO(&core);
    CPU_SET(lane->core, &core);
    sched_setaffinity(0, sizeof core, &core); /* the fork server and its workers inherit this */
    /* And this: nobody is preempted by the one it wakes, which saves a switch or two on every tick.
     */
    sched_setscheduler(0, SCHED_BATCH, &(struct sched_param){0});
    for (Fixture fixture; take_fixture(lanes, &fixture);) {
        GError *error = NULL;
        if (!play_one(lane, &fixture, &error))
            note_failure(lanes, error);
    }
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&lanes->mutex);
    lanes->running--;
    g_cond_broadcast(&lanes->changed);
    return NULL;
}

static void free_listed(void *fight) {
    if (fight)
        fight_free(fight);
}

static GPtrArray *await_fights(Lanes *lanes, bool *more) {
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&lanes->mutex);
    gint64 until = g_get_monotonic_time() + COLLECT_EVERY;
    while (lanes->running > 0 && g_cond_wait_until(&lanes->changed, &lanes->mutex, until))
        continue;
    GPtrArray *fights = lanes->ended;
    lanes->ended = g_ptr_array_new_with_free_func(free_listed);
    g_cond_broadcast(&lanes->changed);
    *more = lanes->running > 0;
    return fights;
}

static void collect_until_done(Lanes *lanes, const Work *work) {
    Progress progress = progress_begin(lanes->show_progress, work->count);
    gint64 done = 0;
    for (bool more = true; more;) {
        g_autoptr(GPtrArray) fights = await_fights(lanes, &more);
        GError *error = NULL;
        if (fights->len > 0 && !work->collect(work->context, fights, &error))
            note_failure(lanes, error);
        progress_update(&progress, done += fights->len);
    }
    progress_end(&progress);
}

bool lanes_run(Lanes *lanes, const Work *work, GError **error) {
    int used = (int)MIN(lanes->count, work->count);
    lanes->work = work;
    lanes->started = 0;
    lanes->running = used;
    lanes->ended = g_ptr_array_new_with_free_func(free_listed);
    for (int i = 0; i < used; i++)
        lanes->each[i].thread = g_thread_new("lane", run_lane, &lanes->each[i]);
    collect_until_done(lanes, work);
    for (int i = 0; i < used; i++)
        g_thread_join(lanes->each[i].thread);
    g_ptr_array_unref(lanes->ended);
    if (!lanes->failure)
        return !stop_requested() || fail(error, FAILURE_HOST, "interrupted");
    g_propagate_error(error, g_steal_pointer(&lanes->failure));
    return false;
}

typedef struct {
    const Fixture *fixtures;
    gint64 taken;
    GPtrArray *fights;
} Listed;

static Fixture next_listed(void *context) {
    Listed *listed = context;
    Fixture fixture = listed->fixtures[listed->taken];
    fixture.tag = listed->taken++;
    return fixture;
}

static bool keep_listed(void *context, GPtrArray *fights, GError **error) {
    Listed *listed = context;
    for (guint i = 0; i < fights->len; i++) {
        Fight *fight = g_steal_pointer(&fights->pdata[i]);
        listed->fights->pdata[fight->fixture.tag] = fight;
    }
    return true;
}

GPtrArray *lanes_play(Lanes *lanes, const Fixture *fixtures, guint count, GError **error) {
    g_autoptr(GPtrArray) fights = g_ptr_array_new_with_free_func(free_listed);
    g_ptr_array_set_size(fights, (int)count);
    Work work = {.count = count,
                 .next = next_listed,
                 .collect = keep_listed,
                 .context = &(Listed){fixtures, 0, fights}};
    return lanes_run(lanes, &work, error) ? g_steal_pointer(&fights) : NULL;
}

bool lanes_check(Lanes *lanes, GError **error) {
    Rules rules = rules_standard();
    rules.max_ticks = 1;
    g_autoptr(Bot) idle = bot_from_example("idle");
    g_autoptr(GPtrArray) fights = lanes_play(lanes, &(Fixture){{idle, idle}, &rules}, 1, error);
    return fights != NULL;
}
