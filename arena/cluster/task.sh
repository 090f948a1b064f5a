#!/bin/sh
# One task of a Slurm job array: task.sh BOTARENA FOLDER SANDBOX
# The .ended file tells botarena that this task has ended, even if squeue does not list the job.
"$1" shard play "$2/shard-$SLURM_ARRAY_TASK_ID.json" --sandbox "$3" --jobs "${SLURM_CPUS_PER_TASK:-1}"
status=$?
: >"$2/shard-$SLURM_ARRAY_TASK_ID.ended"
exit $status
