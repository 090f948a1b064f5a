/* The namespaces and the minimal root of the native sandbox. */
#pragma once

#include <stdbool.h>
#include <sys/types.h>

/* For the fork server, once: new user, mount, network and UTS namespaces, and a read-only root that
 * holds only Python's standard library and the libraries that it loads. */
bool jail_enter(void);

/* Like fork(), with new pid, mount, IPC and UTS namespaces for the child. */
pid_t jail_fork(void);

/* For that child: a /tmp of its own. */
bool jail_mount_scratch(void);
