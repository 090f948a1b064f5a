/* The namespaces and the minimal root of the native sandbox, and of a virtual machine's process. */
#pragma once

#include <stdbool.h>
#include <sys/types.h>

/* Leaves root for user 65534 without groups. Others stay who they are. */
bool jail_leave_root(void);

/* What a jail holds of the host's. A path that does not exist is passed over. */
typedef struct {
    const char *const *paths;            /* each at its own place; NULL ends them */
    const char *place_of_working_folder; /* or NULL */
    bool has_devices;
} JailContents;

/* For a launcher, once: new user, mount, network and UTS namespaces, and a read-only root. */
bool jail_enter(const JailContents *contents);

/* Like fork(), with new pid, mount, IPC and UTS namespaces for the child. */
pid_t jail_fork(void);

/* For that child: a /tmp of its own. */
bool jail_mount_scratch(void);
