/* Runs QEMU for one virtual machine, unprivileged and in a jail. */
#pragma once

#include "support/error.h"

#include <sys/types.h>

typedef struct {
    bool uses_kvm;
    char **guest_arguments; /* Arguments for the guest's process 1, ended by NULL. */
    int log;                /* Receives QEMU's own messages, and the guest's console. */
} MachinePlan;

/* Fails unless this user can run QEMU, and can use KVM if the plan needs it. */
bool qemu_check(const MachinePlan *plan, GError **error);

/* Moves this process into the jail permanently. `folder` holds the kernel and the guest's files. */
bool qemu_enter_jail(const MachinePlan *plan, const char *folder, GError **error);

/* Starts QEMU. Call this from inside the jail. `stream` is connected to the guest's port, and the
 * caller must still close it. The machine dies with this process. */
bool qemu_start(const MachinePlan *plan, int memory_mib, int stream, pid_t *pid, GError **error);
