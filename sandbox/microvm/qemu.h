/* One virtual machine's process: QEMU, unprivileged and in a jail. */
#pragma once

#include "support/error.h"

#include <sys/types.h>

typedef struct {
    bool uses_kvm;
    char **guest_arguments; /* for its process 1; NULL ends them */
    int log;                /* gets QEMU's own messages, and the guest's console */
} MachinePlan;

/* Fails unless QEMU, and KVM if it is wanted, are there for this user. */
bool qemu_check(const MachinePlan *plan, GError **error);

/* Puts this process in the jail, for good. The folder has the kernel and the guest's files. */
bool qemu_enter_jail(const MachinePlan *plan, const char *folder, GError **error);

/* From inside the jail. The stream, which the caller keeps, becomes the guest's port. The machine
 * dies with this process. */
bool qemu_start(const MachinePlan *plan, int memory_mib, int stream, pid_t *pid, GError **error);
