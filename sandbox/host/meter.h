/* What the kernel knows of a worker's time. All times are nanoseconds. */
#pragma once

#include <stdbool.h>
#include <stdint.h>
#include <sys/types.h>
#include <time.h>

enum { PROBE_MOST_PROCESSES = 16 };

typedef struct {
    pid_t pid;
    clockid_t clocks[PROBE_MOST_PROCESSES];
    int count;
} Probe;

/* Times the process, and with `descendants` also those that it has started by now. */
Probe probe_new(pid_t pid, bool descendants);

int64_t probe_cpu(const Probe *probe);

/* Tells whether it is asleep, and how long it has waited for a processor in all its life. */
bool probe_asleep(const Probe *probe, int64_t *run_delay);

/* The bytes of memory that the process holds. */
int64_t probe_resident(const Probe *probe);

int64_t wall_now(void);
