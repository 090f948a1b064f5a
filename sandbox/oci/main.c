/* botarena-oci oci|gvisor RUNTIME TEMPORARY_FOLDER MOST_LANDLOCK_ABI [MODULE...]
 *
 * The launcher (see wire/launch.h) that gives each worker a container of its own. It adopts the
 * containers once their runtime has exited, and so outlives a killed host to destroy them. */
#include "oci/bundle.h"
#include "oci/state_folder.h"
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
} Driver;

static void reply_with(pid_t pid, const GError *error) {
    LaunchReply reply = {.pid = pid};
    g_strlcpy(reply.problem, error ? error->message : "", sizeof reply.problem);
    launch_send_reply(HOST, &reply);
}

static void start_container(Driver *driver, int pipes[WORKER_PIPES]) {
    g_autofree char *random = g_uuid_string_random();
    g_autofree char *id = g_strdup_printf(CONTAINER_PREFIX "%.13s", random);
    g_autofree char *bundle = g_build_filename(driver->runtime.folder, id, NULL);
    g_autoptr(GError) error = NULL;
    pid_t pid = 0;
    if (bundle_write(bundle, &driver->plan, &error) &&
        runtime_start(&driver->runtime, id, pipes, &pid, &error))
        g_hash_table_insert(driver->runtime.ids, GINT_TO_POINTER(pid), g_steal_pointer(&id));
    for (int i = 0; i < WORKER_PIPES; i++)
        descriptor_close(&pipes[i]);
    reply_with(pid, error);
}

static LaunchReply end_container(Driver *driver, pid_t pid, int grace_ms) {
    LaunchReply reply = launch_end_child(pid, grace_ms);
    /* gVisor exits as a shell does when its guest dies of a signal. No bot can exit so. */
    if (WIFEXITED(reply.status) && WEXITSTATUS(reply.status) > 128)
        reply.status = W_EXITCODE(0, WEXITSTATUS(reply.status) - 128);
    runtime_delete(&driver->runtime,
                   g_hash_table_lookup(driver->runtime.ids, GINT_TO_POINTER(pid)));
    g_hash_table_remove(driver->runtime.ids, GINT_TO_POINTER(pid));
    return reply;
}

static void serve(Driver *driver) {
    LaunchRequest request;
    int pipes[WORKER_PIPES];
    while (launch_receive_request(HOST, &request, pipes)) {
        if (request.operation == LAUNCH_START) {
            driver->plan.memory_mib = request.memory_mib;
            start_container(driver, pipes);
        } else if (request.operation == LAUNCH_INTERRUPT) {
            kill(request.pid, INTERRUPT_SIGNAL); /* gVisor passes it on to its guest */
        } else {
            LaunchReply reply = end_container(driver, request.pid, request.grace_ms);
            launch_send_reply(HOST, &reply);
        }
    }
}

static void destroy_all(Driver *driver) {
    g_autoptr(GList) pids = g_hash_table_get_keys(driver->runtime.ids);
    for (GList *pid = pids; pid; pid = pid->next)
        launch_end_child(GPOINTER_TO_INT(pid->data), 0);
    g_hash_table_remove_all(driver->runtime.ids);
    state_folder_clear(&driver->runtime);
}

int main(int argc, char **argv) {
    if (argc < 5) {
        fputs("botarena-oci is started by botarena, not by hand\n", stderr);
        return 2;
    }
    bool gvisor = g_str_equal(argv[1], "gvisor");
    g_autoptr(GHashTable) ids = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    g_autoptr(GError) error = NULL;
    Driver driver = {{argv[2], gvisor, .ids = ids}, {gvisor, argv[4], argv + 5}};
    /* A service manager signals every process at once. The host's death is our cue to clean up. */
    signal(SIGTERM, SIG_IGN);
    prctl(PR_SET_CHILD_SUBREAPER, 1);
    umask(022);
    g_autofree char *temporary = g_canonicalize_filename(argv[3], NULL);
    g_autofree char *folder = state_folder_open(temporary, &driver.runtime, &error);
    reply_with(0, error);
    if (!folder)
        return 1;
    driver.runtime.folder = folder;
    serve(&driver);
    destroy_all(&driver);
    return 0;
}
