/* Decides whether a job may start beside those that are running. Each kind of job has a few places
 * for each speed tier, so that a job waits only for jobs like itself. */
#pragma once

#include "model/job.h"

typedef struct {
    const Job *job;
    int tier;          /* its tier */
    bool awaits_fetch; /* a slow git host keeps it waiting, so it leaves its place to another job */
} RunningJob;

/* `running` is of RunningJob. */
bool queue_may_start(const GArray *running, const Job *job, int tier);
