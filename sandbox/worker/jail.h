/* The jail: new namespaces and a minimal root file system. The native sandbox and QEMU both run in
 * a jail. */
#pragma once

#include <stdbool.h>
#include <sys/types.h>

/* If the process is root, switches to user 65534 with no supplementary groups. Does nothing for
 * other users. */
bool jail_leave_root(void);

/* The host's files that are visible in a jail. A path that does not exist is skipped. */
typedef struct {
    const char *const *paths; /* Ended by NULL. Each keeps its path inside the jail. */
    /* Where the working folder appears in the jail. May be NULL. */
    const char *place_of_working_folder;
    bool has_devices;
} JailContents;

/* Moves a launcher into new user, mount, network and UTS namespaces, with a read-only root. Call
 * this once. */
bool jail_enter(const JailContents *contents);

/* Like fork(), with new pid, mount, IPC and UTS namespaces for the child. */
pid_t jail_fork(void);

/* Mounts a private /tmp. Call this in the child of jail_fork. */
bool jail_mount_scratch(void);
