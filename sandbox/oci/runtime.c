#include "oci/runtime.h"

#include "support/files.h"
#include "support/helper.h"

#include <jansson.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

enum { PATIENCE_MS = 30000, SMALL_FILE = 1 << 20 };

static char *bundle_file(const Runtime *runtime, const char *id, const char *name) {
    return g_build_filename(runtime->folder, id, name, NULL);
}

/* Reaps adopted children, such as gVisor's file server, which must be gone before `runsc delete`
 * returns. Workers are skipped: a worker stays a zombie until the host asks how it ended. */
static void reap_strays(const Runtime *runtime, pid_t command) {
    g_autoptr(GBytes) children = file_read("/proc/thread-self/children", SMALL_FILE, NULL);
    char *rest = children ? (char *)g_bytes_get_data(children, NULL) : "";
    for (pid_t child; (child = (pid_t)strtol(rest, &rest, 10)) > 0;)
        if (child != command &&
            !(runtime->ids && g_hash_table_contains(runtime->ids, GINT_TO_POINTER(child))))
            waitpid(child, NULL, WNOHANG);
}

static LaunchReply await_command(const Runtime *runtime, pid_t command) {
    siginfo_t ended = {0};
    for (gint64 limit = g_get_monotonic_time() + PATIENCE_MS * 1000L;
         !ended.si_pid && g_get_monotonic_time() < limit;) {
        g_usleep(1000);
        waitid(P_PID, (id_t)command, &ended, WEXITED | WNOHANG | WNOWAIT);
        reap_strays(runtime, command);
    }
    return launch_end_child(command, 0);
}

static bool run(const Runtime *runtime, const char *id, const char *const *arguments,
                const int pipes[WORKER_PIPES], GError **error) {
    static const char *const environment[] = {"PATH=/usr/sbin:/usr/bin:/sbin:/bin", NULL};
    g_autofree char *state = g_build_filename(runtime->folder, "state", NULL);
    g_autofree char *log = bundle_file(runtime, id, "log");
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_add_many(builder, runtime->program, "--root", state, "--log", log,
                            "--log-format", "json", NULL);
    /* Selects gVisor's ptrace platform. On the newer systrap platform, the time that a bot sleeps
     * is not always measured when the host is under load. */
    if (runtime->gvisor)
        g_strv_builder_add_many(builder, "--network=none", "--platform=ptrace", NULL);
    /* Turns directfs off. With it on, gVisor's kernel stays root so that it can open the host's
     * files itself. */
    if (runtime->has_directfs)
        g_strv_builder_add(builder, "--directfs=false");
    if (runtime->gvisor && geteuid() != 0)
        g_strv_builder_add_many(builder, "--rootless", "--ignore-cgroups", NULL);
    g_strv_builder_addv(builder, (const char **)arguments);
    g_strv_builder_add(builder, id);
    g_auto(GStrv) argv = g_strv_builder_end(builder);
    pid_t pid;
    if (!helper_spawn(&(Spawn){.argv = (const char *const *)argv,
                               .environment = environment,
                               .input = pipes[0],
                               .output = pipes[1],
                               .errors = pipes[2],
                               .own_session = false},
                      &pid, error))
        return false;
    LaunchReply ended = await_command(runtime, pid);
    if (ended.killed)
        return fail(error, FAILURE_HOST, "%s did not start a container within %d s",
                    runtime->program, PATIENCE_MS / 1000);
    return ended.status == 0 || fail(error, FAILURE_HOST, "%s failed", runtime->program);
}

/* Prefixes the error with the reason that the runtime failed, which is in the last JSON object of
 * the runtime's log. Always returns false. */
static bool add_logged_cause(const Runtime *runtime, const char *id, GError **error) {
    g_autofree char *path = bundle_file(runtime, id, "log");
    g_autoptr(GBytes) log = file_read(path, SMALL_FILE, NULL);
    const char *last = log ? g_strrstr(g_bytes_get_data(log, NULL), "{\"") : NULL;
    json_t *entry = last ? json_loads(last, JSON_DISABLE_EOF_CHECK, NULL) : NULL;
    const char *cause = json_string_value(json_object_get(entry, "msg"));
    if (cause)
        g_prefix_error(error, "%.400s: ", cause);
    json_decref(entry);
    return false;
}

bool runtime_start(const Runtime *runtime, const char *id, const int pipes[WORKER_PIPES],
                   pid_t *pid, GError **error) {
    g_autofree char *bundle = bundle_file(runtime, id, NULL);
    g_autofree char *pid_file = bundle_file(runtime, id, "pid");
    if (!run(runtime, id,
             (const char *[]){"run", "--detach", "--bundle", bundle, "--pid-file", pid_file, NULL},
             pipes, error))
        return add_logged_cause(runtime, id, error);
    g_autoptr(GBytes) digits = file_read(pid_file, SMALL_FILE, NULL);
    *pid = digits ? (pid_t)g_ascii_strtoll(g_bytes_get_data(digits, NULL), NULL, 10) : 0;
    return (*pid > 0 &&
            waitid(P_PID, (id_t)*pid, &(siginfo_t){0}, WEXITED | WNOHANG | WNOWAIT) == 0) ||
           fail(error, FAILURE_HOST, "%s left no container behind", runtime->program);
}

void runtime_delete(const Runtime *runtime, const char *id) {
    g_autofree char *bundle = bundle_file(runtime, id, NULL);
    run(runtime, id, (const char *[]){"delete", "--force", NULL}, (int[]){-1, -1, -1}, NULL);
    folder_remove(bundle);
}
