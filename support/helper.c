#include "support/helper.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

char *helper_path(const char *name) {
    g_autofree char *program = g_file_read_link("/proc/self/exe", NULL);
    g_autofree char *folder = g_path_get_dirname(program ? program : "");
    g_autofree char *sibling = g_build_filename(folder, name, NULL);
    /* One helper may start another, which then lies beside it. */
    if (access(sibling, X_OK) == 0)
        return g_canonicalize_filename(sibling, NULL);
    g_autofree char *path = g_build_filename(folder, HELPERS_FROM_BIN, name, NULL);
    return g_canonicalize_filename(path, NULL);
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
