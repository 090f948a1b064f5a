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

/* Unmounts the /tmp of the child of gvisor_fork. Call this after the child has ended. Fails if /tmp
 * cannot be unmounted, or if the child left a process behind. */
bool gvisor_clear(void);
