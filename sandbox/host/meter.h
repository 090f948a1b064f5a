/* Reads a worker's time and memory use from the host's kernel. All times are in nanoseconds.
 *
 * Inside an outer sandbox, the worker's own code is charged in full. Work that the outer sandbox
 * does for the worker, such as gVisor's handling of a system call, takes about ten times as long as
 * in the host's kernel, so only a tenth of it is charged. The worker counts as asleep when every
 * thread of the outer sandbox is asleep. */
#pragma once

#include "host/clock.h"
#include "support/error.h"
#include "wire/launch.h"

typedef struct Meter Meter;

/* Creates a meter that covers only the processes that exist now. For an outer sandbox, these are
 * the launcher and all of its descendants. */
Meter *meter_new(MeterKind kind, pid_t pid, pid_t launcher, GError **error);

/* Returns the CPU time charged to the bot. The value never decreases, even after a process
 * exits. */
int64_t meter_cpu(Meter *meter);

/* Fills in every field of `reading` except the wall-clock time. */
void meter_read(Meter *meter, Reading *reading);

/* Returns the MiB of memory that gVisor's kernel holds, including its guest's memory, or 0 for
 * other sandboxes. No rlimit covers that kernel's own memory. */
int64_t meter_guest_kernel_mib(const Meter *meter);

int64_t monotonic_now(void);
