#include "support/helper.h"

#include "support/files.h"
#include "support/stop.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <spawn.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

/* Finds the installation prefix from the running program's path, which is in either PREFIX/bin or
 * PREFIX/HELPERS. */
char *installed_path(const char *relative) {
    g_autofree char *program = g_file_read_link("/proc/self/exe", NULL);
    g_autofree char *folder = g_path_get_dirname(program ? program : "");
    g_autofree char *path = g_build_filename(
        folder, g_str_has_suffix(folder, "/" HELPERS) ? "../.." : "..", relative, NULL);
    return g_canonicalize_filename(path, NULL);
}

char *helper_path(const char *name) {
    g_autofree char *relative = g_build_filename(HELPERS, name, NULL);
    return installed_path(relative);
}

static void arrange_descriptors(posix_spawn_file_actions_t *actions, const Spawn *spawn) {
    const int sources[] = {spawn->input, spawn->output, spawn->errors};
    posix_spawn_file_actions_init(actions);
    for (int target = 0; target < 3; target++) {
        if (sources[target] < 0)
            posix_spawn_file_actions_addopen(actions, target, "/dev/null", O_RDWR, 0);
        else
            posix_spawn_file_actions_adddup2(actions, sources[target], target);
    }
    posix_spawn_file_actions_addclosefrom_np(actions, 3);
}

static void arrange_signals(posix_spawnattr_t *attributes, const Spawn *spawn) {
    sigset_t none, all;
    sigemptyset(&none);
    sigfillset(&all);
    posix_spawnattr_init(attributes);
    posix_spawnattr_setsigmask(attributes, &none);
    posix_spawnattr_setsigdefault(attributes, &all);
    posix_spawnattr_setflags(attributes, (short)(POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETSIGDEF |
                                                 (spawn->own_session ? POSIX_SPAWN_SETSID : 0)));
}

bool helper_spawn(const Spawn *spawn, pid_t *pid, GError **error) {
    static const char *const empty[] = {NULL};
    posix_spawn_file_actions_t actions;
    posix_spawnattr_t attributes;
    arrange_descriptors(&actions, spawn);
    arrange_signals(&attributes, spawn);
    int problem =
        posix_spawn(pid, spawn->argv[0], &actions, &attributes, (char *const *)spawn->argv,
                    (char *const *)(spawn->environment ? spawn->environment : empty));
    posix_spawn_file_actions_destroy(&actions);
    posix_spawnattr_destroy(&attributes);
    errno = problem;
    return problem == 0 || fail_errno(error, FAILURE_HOST, "cannot start %s", spawn->argv[0]);
}

int helper_wait(pid_t pid) {
    int status = 0;
    TEMP_FAILURE_RETRY(waitpid(pid, &status, 0));
    return status;
}

static bool has_ended(pid_t pid) {
    siginfo_t ended = {0};
    return waitid(P_PID, (id_t)pid, &ended, WEXITED | WNOHANG | WNOWAIT) != 0 || ended.si_pid != 0;
}

static bool watch_filter(const Filter *filter, pid_t pid, int output, GError **error) {
    gint64 began = g_get_monotonic_time();
    for (struct stat written; !has_ended(pid); poll(NULL, 0, 2)) {
        if (stop_requested() && !filter->outlasts_stop)
            return fail(error, FAILURE_HOST, "it was interrupted");
        if (filter->seconds > 0 &&
            (double)(g_get_monotonic_time() - began) > filter->seconds * G_USEC_PER_SEC)
            return fail(error, FAILURE_HOST, "it did not finish within %g s", filter->seconds);
        if (fstat(output, &written) == 0 && (gsize)written.st_size > filter->most_output)
            return fail(error, FAILURE_HOST, "it printed more than the limit of %zu MiB",
                        filter->most_output >> 20);
    }
    return true;
}

/* Sends SIGTERM to a process group, then SIGKILL once its leader exits or grace_ms has passed. The
 * leader has not been reaped yet, so its pid cannot have been reused for another group. */
static void end_group(pid_t leader, int grace_ms) {
    kill(-leader, SIGTERM);
    for (int waited_ms = 0; waited_ms < grace_ms && !has_ended(leader); waited_ms++)
        poll(NULL, 0, 1);
    kill(-leader, SIGKILL);
}

/* In-memory files are used instead of pipes, so that parent and child cannot block each other. */
GBytes *helper_filter(Filter *filter, GError **error) {
    enum { GRACE_MS = 2000 };
    g_auto(Descriptor) input = memfd_create("input", MFD_CLOEXEC);
    g_auto(Descriptor) output = memfd_create("output", MFD_CLOEXEC);
    pid_t pid;
    if (output < 0 || pwrite(input, filter->input ? filter->input : "", filter->input_size, 0) !=
                          (ssize_t)filter->input_size)
        return fail_errno_null(error, FAILURE_HOST, "cannot prepare to run %s", filter->argv[0]);
    if (!helper_spawn(&(Spawn){.argv = filter->argv,
                               .environment = filter->environment,
                               .input = input,
                               .output = output,
                               .errors = filter->shows_errors ? STDERR_FILENO : -1,
                               .own_session = true},
                      &pid, error))
        return NULL;
    bool ended = watch_filter(filter, pid, output, error);
    if (!ended)
        end_group(pid, filter->runs_a_filter ? 2 * GRACE_MS : GRACE_MS);
    filter->status = helper_wait(pid);
    g_autofree char *path = g_strdup_printf("/proc/self/fd/%d", output);
    return ended ? file_read(path, filter->most_output, error) : NULL;
}
