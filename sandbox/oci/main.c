/* botarena-oci oci|gvisor|gvisor-with-directfs RUNTIME TEMPORARY_FOLDER MOST_LANDLOCK_ABI
 * [MODULE...]
 *
 * This folder holds the launcher (see wire/launch.h) that drives a container runtime. With `oci`,
 * each worker has its own container, and with `gvisor`, a single container is the outer sandbox
 * (see outer/keeper.h). The launcher becomes the containers' parent once the runtime has exited. If
 * the host is killed, the launcher lives on to destroy the containers. */
#include "oci/bundle.h"
#include "oci/state_folder.h"
#include "outer/keeper.h"
#include "support/files.h"
#include "wire/frames.h"

#include <stdio.h>
#include <sys/prctl.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

enum { HOST = STDIN_FILENO };

typedef struct {
    Runtime runtime;
    BundlePlan plan;
    int log; /* an outer sandbox's standard error */
} Driver;

static pid_t start_container(Driver *driver, int memory_mib, const int descriptors[WORKER_PIPES],
                             GError **error) {
    g_autofree char *random = g_uuid_string_random();
    g_autofree char *id = g_strdup_printf(CONTAINER_PREFIX "%.13s", random);
    g_autofree char *bundle = g_build_filename(driver->runtime.folder, id, NULL);
    pid_t pid = 0;
    driver->plan.memory_mib = memory_mib;
    if (!bundle_write(bundle, &driver->plan, error) ||
        !runtime_start(&driver->runtime, id, descriptors, &pid, error))
        return 0;
    g_hash_table_insert(driver->runtime.ids, GINT_TO_POINTER(pid), g_steal_pointer(&id));
    return pid;
}

static void start_worker(Driver *driver, int memory_mib, int pipes[WORKER_PIPES]) {
    g_autoptr(GError) error = NULL;
    pid_t pid = start_container(driver, memory_mib, pipes, &error);
    for (int i = 0; i < WORKER_PIPES; i++)
        descriptor_close(&pipes[i]);
    launch_send_outcome(HOST, pid, error ? error->message : NULL);
}

static bool build_outer_sandbox(void *context, int memory_mib, int socket, pid_t *pid,
                                GError **error) {
    Driver *driver = context;
    *pid = start_container(driver, memory_mib, (int[]){socket, -1, driver->log}, error);
    close(socket);
    return *pid != 0;
}

static LaunchReply end_container(Driver *driver, pid_t pid, int grace_ms) {
    LaunchReply reply = launch_end_child(pid, grace_ms);
    /* When the container's process dies of a signal, some runtimes exit with 128 plus the signal
     * number. A bot cannot exit with such a status itself. */
    if (WIFEXITED(reply.status) && WEXITSTATUS(reply.status) > 128)
        reply.status = W_EXITCODE(0, WEXITSTATUS(reply.status) - 128);
    runtime_delete(&driver->runtime,
                   g_hash_table_lookup(driver->runtime.ids, GINT_TO_POINTER(pid)));
    g_hash_table_remove(driver->runtime.ids, GINT_TO_POINTER(pid));
    return reply;
}

static void serve_workers(Driver *driver) {
    LaunchRequest request;
    int pipes[WORKER_PIPES];
    while (launch_receive_request(HOST, &request, pipes)) {
        if (request.operation == LAUNCH_START) {
            start_worker(driver, request.memory_mib, pipes);
        } else if (request.operation == LAUNCH_INTERRUPT) {
            kill(request.pid, INTERRUPT_SIGNAL);
        } else {
            LaunchReply reply = end_container(driver, request.pid, request.grace_ms);
            launch_send_reply(HOST, &reply);
        }
    }
    g_autoptr(GList) pids = g_hash_table_get_keys(driver->runtime.ids);
    for (GList *pid = pids; pid; pid = pid->next)
        launch_end_child(GPOINTER_TO_INT(pid->data), 0);
}

int main(int argc, char **argv) {
    if (argc < 5) {
        fputs("botarena-oci is started by botarena, not by hand\n", stderr);
        return 2;
    }
    bool gvisor = g_str_has_prefix(argv[1], "gvisor");
    g_autoptr(GHashTable) ids = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    g_autoptr(GError) error = NULL;
    Driver driver = {.runtime = {.program = argv[2],
                                 .gvisor = gvisor,
                                 .ids = ids,
                                 .has_directfs = g_str_has_suffix(argv[1], "directfs")},
                     .plan = {.gvisor = gvisor, .most_landlock_abi = argv[4], .modules = argv + 5},
                     .log = log_new()};
    /* A service manager sends SIGTERM to all of a service's processes at once. The launcher ignores
     * it, so that it can still destroy the containers after the host has died. */
    signal(SIGTERM, SIG_IGN);
    prctl(PR_SET_CHILD_SUBREAPER, 1);
    umask(022);
    g_autofree char *folder = state_folder_open(argv[3], &driver.runtime, &error);
    launch_send_outcome(HOST, 0, error ? error->message : NULL);
    if (!folder)
        return 1;
    driver.runtime.folder = folder;
    if (gvisor)
        keeper_serve(&(OuterPlan){.build = build_outer_sandbox,
                                  .log = driver.log,
                                  .meter = METER_GUEST_KERNEL,
                                  .context = &driver});
    else
        serve_workers(&driver);
    g_hash_table_remove_all(ids);
    state_folder_clear(&driver.runtime);
    return 0;
}
