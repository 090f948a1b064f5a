/* The launcher of the native and landlock sandboxes: a warm Python that forks a worker on request.
 */
#pragma once

#include "worker/confine.h"

/* `preloaded` is a NULL-ended list of standard modules. Returns the exit status. */
int fork_server_run(const Confinement *confinement, char **preloaded);
