/* A remote batch is one run of a remote's command, which is sent a shard and answers with results.
 * The batch is complete once every result has arrived, whatever the command does afterwards. It has
 * failed if the command ends before then. */
#pragma once

#include "cluster/shard.h"

#include <poll.h>

typedef struct RemoteBatch RemoteBatch;

enum { BATCH_WAITS = 3 };

/* Takes ownership of `plans`, an array of MatchPlan that all have the same rules. If the command
 * cannot be started, returns a batch that has already failed. */
RemoteBatch *remote_batch_start(char **command, const char *sandbox, GArray *plans);

/* Ends the command, and every process that the command started on this machine. */
void remote_batch_free(RemoteBatch *batch);

void remote_batch_list_waits(const RemoteBatch *batch, struct pollfd waits[BATCH_WAITS]);

/* Reads from and writes to the command without blocking. Adds each newly received match that passes
 * verification to `matches`. */
void remote_batch_attend(RemoteBatch *batch, GPtrArray *matches);

typedef struct {
    guint played, left;
    double pace;         /* matches per second since the remote's first heartbeat, or 0 */
    const char *failure; /* NULL unless the batch has failed */
    bool was_cut_off;    /* the batch failed only because its command ended early */
} RemoteBatchState;

RemoteBatchState remote_batch_state(const RemoteBatch *batch);

/* Takes back and returns up to `count` unfinished plans, starting from the last. Results that
 * arrive later for these plans are ignored. */
GArray *remote_batch_take_back(RemoteBatch *batch, guint count);
