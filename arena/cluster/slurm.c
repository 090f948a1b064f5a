#include "cluster/slurm.h"

#include "results_file.h"
#include "support/embedded.h"
#include "support/files.h"
#include "support/helper.h"
#include "support/stop.h"
#include "support/text.h"

#include <sys/stat.h>

extern const EmbeddedFile CLUSTER_FILES[];

/* MOST_TASKS is Slurm's default limit on the size of a job array. */
enum { MOST_TASKS = 1000, COMMAND_SECONDS = 120, MOST_BLIND_LOOKS = 30, LONGEST_PAUSE_MS = 10000 };

/* Returns the environment for Slurm commands. It keeps the user's SBATCH_ variables, and drops the
 * variables that would filter which jobs squeue lists or scancel cancels. */
static char **slurm_environment(void) {
    char **environment = g_get_environ();
    g_auto(GStrv) names = g_listenv();
    for (char **name = names; *name; name++)
        if (g_str_has_prefix(*name, "SQUEUE_") || g_str_has_prefix(*name, "SCANCEL_"))
            environment = g_environ_unsetenv(environment, *name);
    return environment;
}

/* Runs a Slurm command and returns its output. `argv[0]` is looked up in PATH. */
static GBytes *run_slurm(const char **argv, GError **error) {
    const char *name = argv[0];
    g_autofree char *program = g_find_program_in_path(name);
    if (!program)
        return fail_null(error, FAILURE_HOST,
                         "%s is not on PATH: install slurm-client, or use the `shard` commands",
                         name);
    argv[0] = program;
    g_auto(GStrv) environment = slurm_environment();
    Filter filter = {.argv = argv,
                     .environment = (const char *const *)environment,
                     .shows_errors = true,
                     .seconds = COMMAND_SECONDS,
                     .most_output = 1 << 20,
                     .outlasts_stop = true};
    g_autoptr(GBytes) output = helper_filter(&filter, error);
    return output && (filter.status == 0 || fail(error, FAILURE_HOST, "%s failed", name))
               ? g_steal_pointer(&output)
               : NULL;
}

static bool submit_array(const SlurmPlan *plan, const char *folder, const char *name, int tasks,
                         GError **error) {
    const EmbeddedFile *task = embedded_find(CLUSTER_FILES, "cluster/task.sh");
    g_autofree char *script = g_build_filename(folder, "task.sh", NULL);
    g_autofree char *program = g_file_read_link("/proc/self/exe", error);
    g_autofree char *array = g_strdup_printf("--array=0-%d", tasks - 1);
    g_autofree char *cores = g_strdup_printf("--cpus-per-task=%d", plan->cores_a_task);
    g_autoptr(GBytes) output =
        program && file_write(script, task->data, task->size, error)
            ? run_slurm((const char *[]){"sbatch", array, cores, "--job-name", name, "--chdir",
                                         folder, "--output=shard-%a.log", script, program, folder,
                                         plan->sandbox, NULL},
                        error)
            : NULL;
    return output != NULL;
}

static bool should_cancel(const Work *work) {
    return stop_requested() || (work->deadline && g_get_monotonic_time() > work->deadline);
}

typedef enum { ARRAY_UNKNOWN, ARRAY_UNLISTED, ARRAY_ACTIVE, ARRAY_ENDED } ArrayState;

/* Asks squeue for the job array's state. It asks by name, because squeue fails when given the id of
 * a job that it has forgotten. */
static ArrayState ask_squeue(const char *name) {
    static const char *const endings[] = {"COMPLETED",     "CANCELLED", "FAILED",    "TIMEOUT",
                                          "NODE_FAIL",     "PREEMPTED", "BOOT_FAIL", "DEADLINE",
                                          "OUT_OF_MEMORY", "",          NULL};
    g_autoptr(GBytes) listing =
        run_slurm((const char *[]){"squeue", "--all", "--states=all", "--noheader", "--format=%T",
                                   "--name", name, NULL},
                  NULL);
    if (!listing || g_bytes_get_size(listing) == 0)
        return listing ? ARRAY_UNLISTED : ARRAY_UNKNOWN;
    g_auto(GStrv) states = g_strsplit(g_bytes_get_data(listing, NULL), "\n", -1);
    for (char **state = states; *state; state++)
        if (!g_strv_contains(endings, *state))
            return ARRAY_ACTIVE;
    return ARRAY_ENDED;
}

/* A job array, and what has been seen of it. */
typedef struct {
    const char *name, *folder;
    int tasks;
    bool was_listed, cancelled;
    gint64 written; /* the total size of its results files, in bytes */
    /* Consecutive polls at which squeue did not list the array and its results did not grow. */
    int blind_looks;
} Array;

/* Returns how many tasks have left an .ended file. Also updates `written` and `blind_looks`. */
static int look_at_files(Array *array) {
    gint64 written = 0;
    int ended = 0;
    for (int task = 0; task < array->tasks; task++) {
        g_autofree char *results = g_strdup_printf("%s/shard-%d.results", array->folder, task);
        g_autofree char *word = g_strdup_printf("%s/shard-%d.ended", array->folder, task);
        struct stat status;
        written += stat(results, &status) == 0 ? status.st_size : 0;
        ended += g_file_test(word, G_FILE_TEST_EXISTS);
    }
    array->blind_looks = written > array->written ? 0 : array->blind_looks + 1;
    array->written = written;
    return ended;
}

/* True if the job array has ended. An array that squeue does not list may still be running, hidden
 * from this user. So an unlisted array counts as ended only if it was listed earlier, if it was
 * cancelled, or if every task has left an .ended file. */
static bool has_ended(Array *array) {
    ArrayState state = ask_squeue(array->name);
    if (state == ARRAY_ACTIVE) {
        array->was_listed = true;
        array->blind_looks = 0;
        return false;
    }
    return state == ARRAY_ENDED ||
           (state == ARRAY_UNLISTED && (array->was_listed || array->cancelled)) ||
           look_at_files(array) == array->tasks;
}

static bool await_array(const Work *work, Array *array, GError **error) {
    for (int pause_ms = 200; array->blind_looks < MOST_BLIND_LOOKS;
         pause_ms = array->cancelled ? 200 : MIN(pause_ms + pause_ms / 8, LONGEST_PAUSE_MS)) {
        for (int paused_ms = 0; paused_ms < pause_ms && (paused_ms < 200 || !should_cancel(work));
             paused_ms += 50)
            g_usleep(50000);
        if (!array->cancelled && should_cancel(work)) {
            g_autoptr(GBytes) done =
                run_slurm((const char *[]){"scancel", "--name", array->name, NULL}, NULL);
            array->cancelled = done != NULL;
        }
        if (has_ended(array))
            return true;
    }
    return fail(error, FAILURE_HOST,
                "squeue fails or does not list the job %s, which may still be running",
                array->name);
}

/* Reads one shard's results. Hands the matches that have no result back to the work, and adds their
 * number to `lost`. */
static bool read_results(const SlurmPlan *plan, const Work *work, Shard *shard, const char *path,
                         gint64 *lost, GError **error) {
    g_autoptr(GPtrArray) problems = texts_new();
    bool sound = results_file_read(shard, path, work, usable_cores(),
                                   &(Merged){.problems = problems}, error);
    for (guint i = 0; i < problems->len; i++)
        plan->report(plan->context, problems->pdata[i]);
    shard_give_back(shard, work);
    *lost += shard_unsettled(shard);
    return sound;
}

static bool take_results(const SlurmPlan *plan, const Work *work, const GPtrArray *shards,
                         const char *folder, GError **error) {
    gint64 lost = 0;
    for (guint task = 0; task < shards->len; task++) {
        g_autofree char *path = g_strdup_printf("%s/shard-%u.results", folder, task);
        if (!read_results(plan, work, shards->pdata[task], path, &lost, error))
            return false;
    }
    if (lost == 0 || should_cancel(work)) {
        folder_remove(folder);
        return !stop_requested() || fail(error, FAILURE_HOST, "interrupted");
    }
    g_autofree char *problem = g_strdup_printf(
        "%" G_GINT64_FORMAT
        " matches were lost with their tasks, and the next run plays them. The logs are in %s",
        lost, folder);
    if (lost == work->count)
        return fail(error, FAILURE_HOST, "%s. Do the nodes see that folder, and this program?",
                    problem);
    plan->report(plan->context, problem);
    return true;
}

static bool run_array(void *context, const Work *work, GError **error) {
    const SlurmPlan *plan = context;
    g_autofree char *id = ledger_new_id(8);
    g_autofree char *name = g_strconcat("botarena-", id, NULL);
    g_autofree char *relative = g_build_filename(plan->folder, name, NULL);
    g_autofree char *folder = g_canonicalize_filename(relative, NULL);
    ShardPlan split = {.folder = folder,
                       .sandbox = plan->sandbox,
                       .size = plan->shard_size,
                       .most_shards = MOST_TASKS};
    g_autoptr(GPtrArray) shards =
        folder_make_private(folder, error) ? shards_write(work, &split, error) : NULL;
    if (!shards || !submit_array(plan, folder, name, (int)shards->len, error)) {
        folder_remove(folder);
        return false;
    }
    Array array = {.name = name, .folder = folder, .tasks = (int)shards->len};
    return (await_array(work, &array, error) ||
            fail_within(error,
                        "`botarena shard merge %s` will record the job's results: ", folder)) &&
           take_results(plan, work, shards, folder, error);
}

Lanes *lanes_on_slurm(SlurmPlan *plan) {
    return lanes_elsewhere((Elsewhere){.run = run_array, .context = plan, .mixes_tiers = true});
}
