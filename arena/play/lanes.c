#include "play/lanes.h"

#include "bots/examples.h"
#include "lane.h"
#include "support/progress.h"
#include "support/stop.h"

#include <malloc.h>
#include <sched.h>

#define COLLECT_EVERY (G_USEC_PER_SEC / 2)

/* Lanes pause when this many matches await collection, for example when the ledger's disk has
 * stalled. */
enum { MOST_UNCOLLECTED = 4096 };

/* How many slow matches may be set aside per lane. The limit exists because each match holds two
 * workers' memory. Once the limit is reached, a slow match stays on its lane. */
enum { MOST_ASIDE = 3 };

enum { KEPT_BYTES = 2 << 20 };

typedef struct {
    SlowMatch slow;
    Lane *lane; /* NULL unless the match was set aside */
} Slowdown;

struct Lanes {
    char *sandbox;
    ShowProgress show_progress;
    Elsewhere elsewhere;
    GPtrArray *seats; /* the active lanes, one for each match that may play at once */
    GPtrArray *aside; /* the lanes that were set aside with a slow match */
    /* The mutex guards the remaining fields. */
    GMutex mutex;
    GCond changed;
    Work work;
    guint running, running_aside;
    GPtrArray *ended;
    GArray *slowdowns;
    GError *failure;
};

/* Returns the next usable core. Each lane is pinned to a core, because a match that moves between
 * cores takes 50% longer. lanes_new assigns cores starting after the current one, so that several
 * small botarena commands do not all choose the same cores. */
static int next_core(const cpu_set_t *usable, int core) {
    do
        core = (core + 1) % CPU_SETSIZE;
    while (!CPU_ISSET(core, usable));
    return core;
}

static Lane *lane_new(Lanes *lanes, int core) {
    Lane lane = {.sandbox_choice = lanes->sandbox, .core = core, .lanes = lanes};
    return g_memdup2(&lane, sizeof lane);
}

static void lane_free(void *data) {
    Lane *lane = data;
    g_clear_pointer(&lane->thread, g_thread_join);
    g_clear_pointer(&lane->sandbox, sandbox_close);
    g_free(lane);
}

static cpu_set_t usable_set(void) {
    cpu_set_t usable;
    if (sched_getaffinity(0, sizeof usable, &usable) != 0)
        memset(&usable, 0xff, sizeof usable);
    return usable;
}

int usable_cores(void) {
    cpu_set_t usable = usable_set();
    return MIN(CPU_COUNT(&usable), (int)g_get_num_processors());
}

Lanes *lanes_new(const char *sandbox, int at_once, ShowProgress show_progress) {
    cpu_set_t usable = usable_set();
    /* Make malloc keep a replay's freed buffers for the next match, so that the kernel need not
     * zero new pages. */
    mallopt(M_MMAP_THRESHOLD, KEPT_BYTES);
    mallopt(M_TRIM_THRESHOLD, KEPT_BYTES);
    Lanes *lanes = g_new0(Lanes, 1);
    *lanes = (Lanes){.sandbox = g_strdup(sandbox),
                     .show_progress = show_progress,
                     .seats = g_ptr_array_new_with_free_func(lane_free),
                     .aside = g_ptr_array_new_with_free_func(lane_free),
                     .ended = played_matches_new(),
                     .slowdowns = g_array_new(FALSE, FALSE, sizeof(Slowdown))};
    int count = at_once ? at_once : usable_cores();
    for (int i = 0, core = MAX(sched_getcpu(), 0); i < count; i++)
        g_ptr_array_add(lanes->seats, lane_new(lanes, core = next_core(&usable, core)));
    return lanes;
}

Lanes *lanes_elsewhere(Elsewhere elsewhere) {
    Lanes *lanes = lanes_new(NULL, 1, NULL);
    g_ptr_array_set_size(lanes->seats, 0);
    lanes->elsewhere = elsewhere;
    return lanes;
}

int lanes_first_tier(const Lanes *lanes) {
    return lanes->elsewhere.mixes_tiers ? SLOWEST_TIER : 0;
}

void lanes_free(Lanes *lanes) {
    g_ptr_array_unref(lanes->seats);
    g_ptr_array_unref(lanes->aside);
    g_ptr_array_unref(lanes->ended);
    g_array_unref(lanes->slowdowns);
    g_free(lanes->sandbox);
    g_free(lanes);
}

static bool take_plan(Lane *lane, MatchPlan *plan) {
    Lanes *lanes = lane->lanes;
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&lanes->mutex);
    const Work *work = &lanes->work;
    /* Also wait until slowdowns have been handled, because they may change which match is next. */
    while (!lane->aside && (lanes->ended->len >= MOST_UNCOLLECTED || lanes->slowdowns->len > 0))
        g_cond_wait(&lanes->changed, &lanes->mutex);
    if (lane->aside || lanes->failure || stop_requested() ||
        (work->deadline && g_get_monotonic_time() >= work->deadline))
        return false;
    lane_set_tier(lane, work->tier);
    return work->next(work->context, plan);
}

/* Takes ownership of the error, and keeps it only if it is the first. */
static void note_failure(Lanes *lanes, GError *error) {
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&lanes->mutex);
    if (lanes->failure)
        g_error_free(error);
    else
        lanes->failure = error;
}

static void found_slow(Lane *lane, const SlowMatch *slow) {
    Lanes *lanes = lane->lanes;
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&lanes->mutex);
    bool leaves_seat = !lane->aside && lanes->running_aside < MOST_ASIDE * lanes->seats->len;
    if (leaves_seat) {
        lane->aside = true;
        lanes->running--;
        lanes->running_aside++;
    }
    g_array_append_vals(lanes->slowdowns,
                        &(Slowdown){.slow = *slow, .lane = leaves_seat ? lane : NULL}, 1);
    g_cond_broadcast(&lanes->changed);
}

static bool play_one(Lane *lane, const Work *work, const MatchPlan *plan, GError **error) {
    g_autoptr(PlayedMatch) match = lane_play(lane, plan, error);
    if (!match)
        return !*error;
    if (work->digest && !work->digest(work->context, match, error))
        return false;
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&lane->lanes->mutex);
    g_ptr_array_add(lane->lanes->ended, g_steal_pointer(&match));
    return true;
}

static void *run_lane(void *data) {
    Lane *lane = data;
    Lanes *lanes = lane->lanes;
    Work work = lanes->work; /* copied, because a lane that is set aside outlives lanes_run */
    lane_enter(lane);
    for (MatchPlan plan = {0}; take_plan(lane, &plan);) {
        GError *error = NULL;
        if (!play_one(lane, &work, &plan, &error))
            note_failure(lanes, error);
    }
    lane_leave(lane);
    if (lane->aside)
        g_clear_pointer(&lane->sandbox, sandbox_close);
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&lanes->mutex);
    --*(lane->aside ? &lanes->running_aside : &lanes->running);
    g_cond_broadcast(&lanes->changed);
    return NULL;
}

/* Call this with the mutex held. */
static void start_lane(Lanes *lanes, Lane *lane) {
    g_clear_pointer(&lane->thread, g_thread_join);
    lane->tier = lanes->work.tier;
    lane->end = lanes->work.abandons ? lanes->work.deadline : 0;
    lane->found_slow = lanes->work.note_slow ? found_slow : NULL;
    lanes->running++;
    lane->thread = g_thread_new("lane", run_lane, lane);
}

static void replace_lane(Lanes *lanes, Lane *lane) {
    guint seat = 0;
    g_ptr_array_find(lanes->seats, lane, &seat);
    g_ptr_array_add(lanes->aside, lane);
    lanes->seats->pdata[seat] = lane_new(lanes, lane->core);
    start_lane(lanes, lanes->seats->pdata[seat]);
}

/* Call this with the mutex held. The mutex is released during each call to `note_slow`. */
static void act_on_slowdowns(Lanes *lanes) {
    for (; lanes->slowdowns->len > 0; g_array_remove_index(lanes->slowdowns, 0)) {
        Slowdown slowdown = g_array_index(lanes->slowdowns, Slowdown, 0);
        GError *error = NULL;
        g_mutex_unlock(&lanes->mutex);
        if (!lanes->work.note_slow(lanes->work.context, &slowdown.slow, &error))
            note_failure(lanes, error);
        g_mutex_lock(&lanes->mutex);
        if (slowdown.lane)
            replace_lane(lanes, slowdown.lane);
    }
}

static bool is_busy(const Lanes *lanes, bool with_aside) {
    return lanes->running > 0 || (with_aside && lanes->running_aside > 0);
}

static GPtrArray *await_matches(Lanes *lanes, bool with_aside, bool *more) {
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&lanes->mutex);
    gint64 until = g_get_monotonic_time() + COLLECT_EVERY;
    while (lanes->slowdowns->len == 0 && is_busy(lanes, with_aside) &&
           g_cond_wait_until(&lanes->changed, &lanes->mutex, until))
        continue;
    act_on_slowdowns(lanes);
    GPtrArray *matches = lanes->ended;
    lanes->ended = played_matches_new();
    g_cond_broadcast(&lanes->changed);
    *more = is_busy(lanes, with_aside);
    return matches;
}

static bool collect_until_done(Lanes *lanes, const Work *work, bool with_aside, GError **error) {
    Progress progress = progress_begin(lanes->show_progress, work->count);
    gint64 done = 0;
    for (bool more = true; more;) {
        g_autoptr(GPtrArray) matches = await_matches(lanes, with_aside, &more);
        GError *problem = NULL;
        if (matches->len > 0 && work->collect && !work->collect(work->context, matches, &problem))
            note_failure(lanes, problem);
        done += matches->len;
        progress_update(&progress, MIN(done, work->count));
    }
    progress_end(&progress);
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&lanes->mutex);
    if (!lanes->failure)
        return !stop_requested() || fail(error, FAILURE_HOST, "interrupted");
    g_propagate_error(error, g_steal_pointer(&lanes->failure));
    return false;
}

bool lanes_run(Lanes *lanes, const Work *work, GError **error) {
    if (lanes->elsewhere.run)
        return lanes->elsewhere.run(lanes->elsewhere.context, work, error);
    g_mutex_lock(&lanes->mutex);
    lanes->work = *work;
    for (guint i = 0; i < MIN(lanes->seats->len, work->count); i++)
        start_lane(lanes, lanes->seats->pdata[i]);
    g_mutex_unlock(&lanes->mutex);
    return collect_until_done(lanes, work, false, error);
}

bool lanes_finish(Lanes *lanes, const Work *work, GError **error) {
    bool finished = collect_until_done(lanes, work, true, error);
    g_ptr_array_set_size(lanes->aside, 0);
    return finished;
}

typedef struct {
    const MatchPlan *plans;
    guint taken;
    GPtrArray *matches;
    const SlowListener *listener;
} Listed;

static bool next_listed(void *context, MatchPlan *plan) {
    Listed *listed = context;
    if (listed->taken == listed->matches->len)
        return false;
    *plan = listed->plans[listed->taken];
    plan->tag = listed->taken++;
    return true;
}

static bool keep_listed(void *context, GPtrArray *matches, GError **error) {
    Listed *listed = context;
    for (guint i = 0; i < matches->len; i++) {
        PlayedMatch *match = g_steal_pointer(&matches->pdata[i]);
        listed->matches->pdata[match->plan.tag] = match;
    }
    return true;
}

static bool note_listed(void *context, const SlowMatch *slow, GError **error) {
    const SlowListener *listener = ((Listed *)context)->listener;
    return !listener || listener->note_slow(listener->context, slow, error);
}

GPtrArray *lanes_play(Lanes *lanes, const Batch *batch, GError **error) {
    g_autoptr(GPtrArray) matches = played_matches_new();
    g_ptr_array_set_size(matches, (int)batch->count);
    Work work = {.count = batch->count,
                 .next = next_listed,
                 .collect = keep_listed,
                 .context = &(Listed){.plans = batch->plans,
                                      .taken = 0,
                                      .matches = matches,
                                      .listener = batch->listener},
                 .tier = batch->tier,
                 .note_slow = note_listed};
    bool ran = lanes_run(lanes, &work, error);
    return lanes_finish(lanes, &work, ran ? error : NULL) && ran ? g_steal_pointer(&matches) : NULL;
}

bool lanes_check(Lanes *lanes, GError **error) {
    Rules rules = rules_standard();
    rules.max_ticks = 1;
    g_autoptr(Bot) idle = bot_from_example("idle");
    g_autoptr(GPtrArray) matches = lanes_play(
        lanes, &(Batch){.plans = &(MatchPlan){.bots = {idle, idle}, .rules = &rules}, .count = 1},
        error);
    return matches != NULL;
}
