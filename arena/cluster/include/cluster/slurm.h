/* Plays matches as a Slurm job array. Only this process opens the ledger. */
#pragma once

#include "cluster/shard.h"

typedef struct {
    const char *folder; /* that every node sees; each run makes its own inside */
    const char *sandbox;
    gint64 shard_size;
    int cores_a_task;
    /* Called for each problem that does not end the run. */
    void (*report)(void *context, const char *problem);
    void *context;
} SlurmPlan;

/* Each run of these lanes is one array. The matches of a task that fails stay unplayed. The work's
 * deadline or a signal to stop cancels the array. The lanes borrow the plan. */
Lanes *lanes_on_slurm(SlurmPlan *plan);
