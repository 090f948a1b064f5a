/* Decides whether a job may start alongside the running jobs. The number of running jobs is limited
 * separately for each kind of job and each tier (see play/tier.h), so that a job waits only for
 * jobs of its own kind and tier. */
#pragma once

#include "model/job.h"

typedef struct {
    const Job *job;
    int tier; /* the job's current tier */
    /* The job is waiting for a slow git host, so it does not count towards its tier's limit. */
    bool awaits_fetch;
} RunningJob;

/* `running` is an array of RunningJob. */
bool queue_may_start(const GArray *running, const Job *job, int tier);
