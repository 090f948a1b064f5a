/* The fork server: a process with Python already started, which forks a worker on request. It is
 * the launcher of the native and landlock sandboxes, and also runs inside each outer sandbox. */
#pragma once

#include "worker/confine.h"

/* `preloaded` is a NULL-ended list of standard modules. Returns the exit status. */
int fork_server_run(const Confinement *confinement, char **preloaded);
