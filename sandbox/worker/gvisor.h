/* How a fork server isolates its workers inside gVisor. gVisor has no mount namespaces, so the
 * server runs only one worker at a time. */
#pragma once

#include <stdbool.h>
#include <sys/types.h>

/* Hides /dev, /proc and /sys, which gVisor mounts by itself and the native jail lacks. Call this
 * once. */
bool gvisor_hide_system(void);

/* Mounts an empty /tmp, and then works like fork(), with a new pid namespace for the child. */
pid_t gvisor_fork(void);

/* Call this after the child of gvisor_fork has ended. Removes the child's /tmp, and fails if that
 * mount or any process is left. */
bool gvisor_clear(void);
