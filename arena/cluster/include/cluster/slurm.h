/* Plays matches as a Slurm job array. Only this process opens the ledger. */
#pragma once

#include "cluster/shard.h"

typedef struct {
    const char *folder; /* must be visible to every node; each run makes a subfolder in it */
    const char *sandbox;
    gint64 shard_size;
    int cores_a_task;
    /* Called for each problem that does not end the run. */
    void (*report)(void *context, const char *problem);
    void *context;
} SlurmPlan;

/* Returns Lanes that submit one job array for each call of lanes_run(). If a task fails, its
 * unfinished matches stay unplayed. The array is cancelled at the work's deadline or on a signal to
 * stop. The lanes borrow `plan`. */
Lanes *lanes_on_slurm(SlurmPlan *plan);
