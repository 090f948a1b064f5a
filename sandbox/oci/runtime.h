/* Drives an OCI runtime through its command line. */
#pragma once

#include "support/error.h"
#include "wire/launch.h"

typedef struct {
    const char *program;
    bool gvisor;
    const char
        *folder; /* holds the runtime's state, and a bundle for each container, named by its id */
    GHashTable *ids; /* of its running containers, by pid; may be NULL */
    bool has_directfs;
} Runtime;

/* Starts the container detached, so that the worker has the pipes themselves and no relay. */
bool runtime_start(const Runtime *runtime, const char *id, const int pipes[WORKER_PIPES],
                   pid_t *pid, GError **error);

/* Destroys the container if it is still there, with its state, its cgroup and its bundle. */
void runtime_delete(const Runtime *runtime, const char *id);
