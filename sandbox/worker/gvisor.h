/* What a fork server does for its workers inside gVisor, which has no mount namespaces. So it has
 * one worker at a time. */
#pragma once

#include <stdbool.h>
#include <sys/types.h>

/* Once: covers what gVisor mounts of its own accord, which a native jail lacks. */
bool gvisor_hide_system(void);

/* Mounts an empty /tmp, and is then like fork(), with a new pid namespace for the child. */
pid_t gvisor_fork(void);

/* Once that child has ended: removes its /tmp, and fails if anything of it is left. */
bool gvisor_clear(void);
