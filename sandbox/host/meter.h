/* What the host's kernel knows of a worker's time and memory. All times are nanoseconds.
 *
 * Behind an outer sandbox, the worker's own code is charged in full. The outer sandbox's work for
 * it, such as gVisor's for a system call, takes about ten times as long as the host's kernel would,
 * and is charged at a tenth. The worker counts as asleep when every thread of the outer sandbox is.
 */
#pragma once

#include "host/clock.h"
#include "support/error.h"
#include "wire/launch.h"

typedef struct Meter Meter;

/* For the processes that there are by now. An outer sandbox's are its launcher and all below that.
 */
Meter *meter_new(MeterKind kind, pid_t pid, pid_t launcher, GError **error);

/* The CPU time that is charged. It never falls, even once a process is gone. */
int64_t meter_cpu(Meter *meter);

/* Fills in all but the wall time. */
void meter_read(Meter *meter, Reading *reading);

/* The MiB that a guest kernel holds, its guest's included; otherwise 0. No rlimit covers its own.
 */
int64_t meter_guest_kernel_mib(const Meter *meter);

int64_t monotonic_now(void);
