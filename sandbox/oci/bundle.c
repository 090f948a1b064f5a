#include "oci/bundle.h"

#include "python_files.h"
#include "support/embedded.h"
#include "support/files.h"
#include "support/helper.h"
#include "wire/launch.h"

#include <jansson.h>
#include <sys/stat.h>
#include <unistd.h>

extern const EmbeddedFile CONTAINER_FILES[];

#define WORKER_INSIDE "/botarena-worker"

/* gVisor gets a higher pid limit, because its own threads and stub processes count towards it. */
enum { NOBODY = 65534, MOST_PIDS = 16, MOST_GVISOR_PIDS = 512 };

static void share(json_t *config, const char *source, const char *destination) {
    if (g_file_test(source, G_FILE_TEST_EXISTS))
        json_array_append_new(json_object_get(config, "mounts"),
                              json_pack("{ss ss ss s[ssss]}", "type", "bind", "source", source,
                                        "destination", destination, "options", "rbind", "ro",
                                        "nosuid", "nodev"));
}

static void share_python(json_t *config) {
    static const char *const paths[] = {PYTHON_STDLIB, LIBRARIES_LOADED_AT_START,
                                        LIBRARIES_LOADED_ON_IMPORT};
    g_autofree char *worker = helper_path("botarena-worker");
    g_autofree char *library = helper_path(WORKER_LIBRARY);
    share(config, worker, WORKER_INSIDE);
    share(config, library, "/" WORKER_LIBRARY);
    for (size_t i = 0; i < G_N_ELEMENTS(paths); i++)
        share(config, paths[i], paths[i]);
}

/* Sets the cgroup's pid and memory limits. The memory limit is far above the worker's rlimit, even
 * allowing for page tables and /tmp, so a bot always hits the rlimit first. Exceeding the cgroup
 * limit would kill the worker, and a bot could use that to void a match. */
static void limit_resources(json_t *platform, const BundlePlan *plan) {
    json_int_t bytes = ((json_int_t)plan->memory_mib * 5 + 512) << 20;
    json_object_set_new(platform, "resources",
                        json_pack("{s{si} s{sI sI}}", "pids", "limit",
                                  plan->gvisor ? MOST_GVISOR_PIDS : MOST_PIDS, "memory", "limit",
                                  bytes, "swap", bytes));
}

/* Adds a user namespace in which the container's root is the calling user. A caller that is not
 * root can map only its own ids, and gets no cgroup. gVisor does not need this mapping, because it
 * makes its own user namespace. */
static void map_caller(json_t *platform) {
    json_array_append_new(json_object_get(platform, "namespaces"),
                          json_pack("{ss}", "type", "user"));
    json_object_set_new(
        platform, "uidMappings",
        json_pack("[{si sI si}]", "containerID", 0, "hostID", (json_int_t)geteuid(), "size", 1));
    json_object_set_new(
        platform, "gidMappings",
        json_pack("[{si sI si}]", "containerID", 0, "hostID", (json_int_t)getegid(), "size", 1));
}

/* Gives the fork server inside gVisor the capabilities to mount each worker's /tmp and to signal
 * the worker. The server runs as root, because gVisor since 2024 gives capabilities only to root.
 * Each worker then gives up root and drops the capabilities. */
static void equip_fork_server(json_t *process) {
    static const char *const sets[] = {"bounding", "effective", "permitted"};
    for (size_t i = 0; i < G_N_ELEMENTS(sets); i++)
        json_object_set_new(
            json_object_get(process, "capabilities"), sets[i],
            json_pack("[ssss]", "CAP_SYS_ADMIN", "CAP_KILL", "CAP_SETUID", "CAP_SETGID"));
}

static char *make_config(const BundlePlan *plan) {
    json_t *config = json_loads(embedded_find(CONTAINER_FILES, "config.json")->data, 0, NULL);
    json_t *process = json_object_get(config, "process"),
           *platform = json_object_get(config, "linux");
    int user = geteuid() == 0 && !plan->gvisor ? NOBODY : 0;
    json_t *arguments = json_pack("[sss]", WORKER_INSIDE, plan->gvisor ? "gvisor" : "container",
                                  plan->most_landlock_abi);
    for (char **module = plan->modules; *module; module++)
        json_array_append_new(arguments, json_string(*module));
    json_object_set_new(process, "args", arguments);
    json_object_set_new(process, "user", json_pack("{si si}", "uid", user, "gid", user));
    share_python(config);
    if (plan->gvisor)
        equip_fork_server(process);
    if (geteuid() == 0)
        limit_resources(platform, plan);
    else if (!plan->gvisor)
        map_caller(platform);
    char *text = json_dumps(config, 0);
    json_decref(config);
    return text;
}

bool bundle_write(const char *folder, const BundlePlan *plan, GError **error) {
    g_autofree char *scratch = g_build_filename(folder, "root", "tmp", NULL);
    g_autofree char *path = g_build_filename(folder, "config.json", NULL);
    g_autofree char *config = make_config(plan);
    /* Makes the mount point of /tmp world-writable, because runc copies its mode to the tmpfs. */
    return folder_make(scratch, error) &&
           (chmod(scratch, 01777) == 0 ||
            fail_errno(error, FAILURE_HOST, "cannot prepare %s", scratch)) &&
           file_write(path, config, strlen(config), error);
}
