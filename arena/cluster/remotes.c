#include "cluster/remotes.h"

#include "remote_batch.h"
#include "support/stop.h"
#include "support/text.h"

/* A remote batch is sized to take BATCH_SECONDS, so that the time to start its command is small in
 * comparison. Splitting a batch between two remotes means starting another command, so a batch is
 * split only if it has more than SHARED_SECONDS of work left. */
enum { BATCH_SECONDS = 30, SHARED_SECONDS = 2 };

/* For each tier, the number of matches in a batch while the remote's speed is still unknown. */
static const int FIRST_MATCHES[TIER_COUNT] = {500, 20, 4, 1};

/* These limits keep a shard under its maximum file size, however large its bots are. */
enum { MOST_MATCHES = 5000, MOST_PAIRINGS = 128 };

enum { COLLECT_MS = 500 };

typedef struct {
    char **command;
    RemoteBatch *batch; /* NULL when the remote is idle */
    double pace;        /* matches per second in its last completed batch of this run, or 0 */
    bool was_reported, is_dropped;
} Remote;

struct Remotes {
    RemotesPlan plan;
    guint count;
    Remote each[];
};

typedef struct {
    Remotes *remotes;
    const Work *work;
    MatchPlan last; /* the last plan that `work->next` returned */
    GQueue waiting; /* each MatchPlan that was taken from the work but is not in a batch */
    gint64 played;
    GPtrArray *ended; /* matches that have ended but have not been collected yet */
} Run;

/* Builds a remote's full command. Every argument added here must be safe without quotes, because
 * ssh passes the arguments through a shell and other transports do not. */
static char **command_of(const RemotesPlan *plan, const char *given, GError **error) {
    g_auto(GStrv) words = NULL;
    bool names_sandbox = !sandbox_is_standard(plan->sandbox);
    if (!g_shell_parse_argv(given, NULL, &words, NULL))
        return fail_null(error, FAILURE_USAGE,
                         "--remote takes a command such as 'ssh node1', and one of the commands "
                         "given is empty or has "
                         "an open quote");
    if (names_sandbox && !text_matches("^[\\w:/.+-]+$", plan->sandbox))
        return fail_null(error, FAILURE_USAGE,
                         "a remote's sandbox can have only letters, digits and _:/.+- in its name");
    g_autofree char *cores = g_strdup_printf("--jobs=%d", plan->cores);
    g_autoptr(GStrvBuilder) command = g_strv_builder_new();
    g_strv_builder_addv(command, (const char **)words);
    g_strv_builder_add_many(command, "botarena", "shard", "play", "-", NULL);
    if (plan->cores)
        g_strv_builder_add(command, cores);
    if (names_sandbox)
        g_strv_builder_add_many(command, "--sandbox", plan->sandbox, NULL);
    return g_strv_builder_end(command);
}

Remotes *remotes_new(const RemotesPlan *plan, GError **error) {
    guint count = g_strv_length(plan->commands);
    g_autoptr(Remotes) remotes = g_malloc0(sizeof(Remotes) + count * sizeof(Remote));
    remotes->plan = *plan;
    for (; remotes->count < count; remotes->count++) {
        Remote *remote = &remotes->each[remotes->count];
        if (!(remote->command = command_of(plan, plan->commands[remotes->count], error)))
            return NULL;
    }
    return g_steal_pointer(&remotes);
}

void remotes_free(Remotes *remotes) {
    for (guint i = 0; i < remotes->count; i++)
        g_strfreev(remotes->each[i].command);
    g_free(remotes);
}

/* Counts the remotes that have not been dropped. `asker` is always counted. */
static int count_usable(const Remotes *remotes, const Remote *asker) {
    int usable = 1;
    for (const Remote *remote = remotes->each; remote < remotes->each + remotes->count; remote++)
        usable += remote != asker && !remote->is_dropped;
    return usable;
}

/* Returns the next plan without removing it, or NULL if there is none. Plans arrive grouped by
 * pairing, and consecutive pairings share a bot where possible. */
static const MatchPlan *peek(Run *run) {
    if (g_queue_is_empty(&run->waiting) && run->work->next(run->work->context, &run->last))
        g_queue_push_tail(&run->waiting, g_memdup2(&run->last, sizeof run->last));
    return g_queue_peek_head(&run->waiting);
}

static bool share_bots(const MatchPlan *a, const MatchPlan *b) {
    return (a->bots[0] == b->bots[0] && a->bots[1] == b->bots[1]) ||
           (a->bots[0] == b->bots[1] && a->bots[1] == b->bots[0]);
}

/* Chooses the plans for a remote's next batch. The matches of one pairing stay in one batch, so
 * that outer sandboxes can be reused. A pairing is split only if the batch would otherwise exceed
 * MOST_MATCHES, or this remote's even share of the remaining matches. */
static GArray *choose_plans(Run *run, const Remote *remote) {
    int usable = count_usable(run->remotes, remote), pairings = 0;
    gint64 share = CLAMP((run->work->count - run->played + usable - 1) / usable, 1, MOST_MATCHES);
    double wanted =
        remote->pace > 0 ? BATCH_SECONDS * remote->pace : FIRST_MATCHES[run->work->tier];
    GArray *plans = g_array_new(FALSE, FALSE, sizeof(MatchPlan));
    for (const MatchPlan *next; plans->len < share && (next = peek(run));) {
        const MatchPlan *last =
            plans->len ? &g_array_index(plans, MatchPlan, plans->len - 1) : NULL;
        if (last &&
            (last->rules != next->rules ||
             (!share_bots(last, next) && (plans->len >= wanted || ++pairings == MOST_PAIRINGS))))
            break;
        g_array_append_vals(plans, next, 1);
        g_free(g_queue_pop_head(&run->waiting));
    }
    return plans;
}

static void take_back(Run *run, RemoteBatch *batch, guint count) {
    g_autoptr(GArray) plans = remote_batch_take_back(batch, count);
    for (guint i = 0; i < plans->len; i++)
        g_queue_push_head(&run->waiting,
                          g_memdup2(&g_array_index(plans, MatchPlan, i), sizeof(MatchPlan)));
}

static void end_batch(Run *run, Remote *remote) {
    take_back(run, remote->batch, remote_batch_state(remote->batch).left);
    g_clear_pointer(&remote->batch, remote_batch_free);
}

/* Finds work for an idle remote. It picks the batch with the most time left to run, and moves the
 * later half of that batch's unplayed matches back to the queue. Batches end unevenly because one
 * pairing can take ten times as long as another. Only batches of the quickest tier are split: in
 * slower tiers, the later half may already be playing. */
static void share_out(Run *run) {
    RemoteBatch *longest = NULL;
    double most_seconds = SHARED_SECONDS;
    for (guint i = 0; run->work->tier == 0 && i < run->remotes->count; i++) {
        RemoteBatch *batch = run->remotes->each[i].batch;
        RemoteBatchState state = batch ? remote_batch_state(batch) : (RemoteBatchState){0};
        if (state.played > 0 && state.left / state.pace > most_seconds) {
            longest = batch;
            most_seconds = state.left / state.pace;
        }
    }
    if (longest)
        take_back(run, longest, remote_batch_state(longest).left / 2);
}

/* Names a remote by its number and its program only, because its arguments may hold a secret. */
static char *name_of(const Remotes *remotes, const Remote *remote) {
    const char *program = remote->command[0];
    return g_strdup_printf("%d (%.*s …)", (int)(remote - remotes->each) + 1,
                           (int)strcspn(program, "= "), program);
}

/* Stops using a remote whose batch has failed. The exception is a command that delivered at least
 * one result and then merely ended early: that remote stays in use. Only a remote's first failure
 * is reported. */
static void note_failure(const Remotes *remotes, Remote *remote, RemoteBatchState state) {
    const RemotesPlan *plan = &remotes->plan;
    remote->is_dropped = !state.was_cut_off || state.played == 0;
    g_autofree char *name = name_of(remotes, remote);
    g_autofree char *problem =
        g_strdup_printf("--remote number %s failed: %s. Its unfinished matches go to the others. "
                        "Check that `botarena doctor` "
                        "passes there, and that it has the same release as this machine",
                        name, state.failure);
    if (!remote->was_reported)
        plan->report(plan->context, problem);
    remote->was_reported = true;
}

static bool attend(Run *run, Remote *remote, GError **error) {
    guint first = run->ended->len;
    remote_batch_attend(remote->batch, run->ended);
    run->played += run->ended->len - first;
    for (guint i = first; run->work->digest && i < run->ended->len; i++)
        if (!run->work->digest(run->work->context, run->ended->pdata[i], error)) {
            g_ptr_array_set_size(run->ended, (int)i);
            return false;
        }
    RemoteBatchState state = remote_batch_state(remote->batch);
    if (state.left == 0)
        remote->pace = state.pace;
    else if (state.failure)
        note_failure(run->remotes, remote, state);
    else
        return true;
    end_batch(run, remote);
    return true;
}

/* Starts a batch on each idle remote and fills in `waits`. Returns false if no batch is running. */
static bool keep_busy(Run *run, struct pollfd *waits) {
    bool is_busy = false;
    for (guint i = 0; i < run->remotes->count; i++, waits += BATCH_WAITS) {
        Remote *remote = &run->remotes->each[i];
        bool is_free = !remote->batch && !remote->is_dropped;
        if (is_free && !peek(run))
            share_out(run);
        if (is_free && peek(run))
            remote->batch = remote_batch_start(remote->command, run->remotes->plan.sandbox,
                                               choose_plans(run, remote));
        for (int wait = 0; wait < BATCH_WAITS; wait++)
            waits[wait].fd = -1;
        if (remote->batch)
            remote_batch_list_waits(remote->batch, waits);
        is_busy |= remote->batch != NULL;
    }
    return is_busy;
}

static bool collect(Run *run, GError **error) {
    g_autoptr(GPtrArray) matches = run->ended;
    run->ended = played_matches_new();
    return matches->len == 0 || run->work->collect(run->work->context, matches, error);
}

static bool is_overdue(const Work *work) {
    return work->deadline && g_get_monotonic_time() >= work->deadline;
}

static bool play(Run *run, Progress *progress, GError **error) {
    Remotes *remotes = run->remotes;
    nfds_t wait_count = (nfds_t)remotes->count * BATCH_WAITS;
    g_autofree struct pollfd *waits = g_new0(struct pollfd, wait_count);
    for (gint64 collected_at = 0; !stop_requested() && !is_overdue(run->work);) {
        if (!keep_busy(run, waits))
            return !peek(run) ||
                   fail(error, FAILURE_HOST, "no remote is left. The matches that ended are kept");
        poll(waits, wait_count, COLLECT_MS);
        for (guint i = 0; i < remotes->count; i++)
            if (remotes->each[i].batch && !attend(run, &remotes->each[i], error))
                return false;
        if (g_get_monotonic_time() - collected_at < COLLECT_MS * 1000L)
            continue;
        if (!collect(run, error))
            return false;
        collected_at = g_get_monotonic_time();
        progress_update(progress, run->played);
    }
    return !stop_requested() || fail(error, FAILURE_HOST, "interrupted");
}

static bool run_on_remotes(void *context, const Work *work, GError **error) {
    Remotes *remotes = context;
    Run run = {.remotes = remotes, .work = work, .ended = played_matches_new()};
    Progress progress = progress_begin(remotes->plan.show_progress, work->count);
    bool played = play(&run, &progress, error);
    progress_end(&progress);
    for (Remote *remote = remotes->each; remote < remotes->each + remotes->count; remote++) {
        if (remote->batch)
            end_batch(&run, remote);
        remote->pace = 0;
    }
    for (const GList *link = run.waiting.head; link && work->give_back; link = link->next)
        work->give_back(work->context, link->data);
    g_queue_clear_full(&run.waiting, g_free);
    played = collect(&run, played ? error : NULL) && played;
    g_ptr_array_unref(run.ended);
    return played;
}

Lanes *remotes_as_lanes(Remotes *remotes) {
    return lanes_elsewhere((Elsewhere){.run = run_on_remotes, .context = remotes});
}
