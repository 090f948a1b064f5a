/* Plays a schedule as a Slurm job array. Only this process opens the ledger. */
#pragma once

#include "cluster/shard.h"

typedef struct {
    const char *folder; /* that every node sees; each run makes its own inside */
    const char *sandbox;
    gint64 shard_size;
    int cores_a_task;
    gint64 deadline; /* the monotonic time at which to cancel the array, or 0 */
    GPtrArray *problems;
} SlurmPlan;

/* The matches of a task that fails stay unplayed. A signal to stop cancels the array. */
bool slurm_play(const SlurmPlan *plan, Schedule *schedule, GError **error);
