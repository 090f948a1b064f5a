/* Drives an OCI runtime through its command line. */
#pragma once

#include "support/error.h"
#include "wire/launch.h"

typedef struct {
    const char *program;
    bool gvisor;
    /* Holds the runtime's state, and a bundle for each container, named by the container's id. */
    const char *folder;
    GHashTable *ids; /* Maps the pid of each running container to its id. May be NULL. */
    bool has_directfs;
} Runtime;

/* Starts the container detached, so that the worker uses the pipes directly and the runtime does
 * not relay them. */
bool runtime_start(const Runtime *runtime, const char *id, const int pipes[WORKER_PIPES],
                   pid_t *pid, GError **error);

/* Destroys the container if it is still there, with its state, its cgroup and its bundle. */
void runtime_delete(const Runtime *runtime, const char *id);
