/* One run of a remote's command, which is sent a shard and answers with results. It is over when
 * every result has come, whatever the command does then, and has failed if it is over sooner. */
#pragma once

#include "cluster/shard.h"

#include <poll.h>

typedef struct RemoteBatch RemoteBatch;

enum { BATCH_WAITS = 3 };

/* It takes over the plans, which are of MatchPlan and share their rules. A command that cannot be
 * started makes an errand that has failed. */
RemoteBatch *remote_batch_start(char **command, const char *sandbox, GArray *plans);

/* Ends the command, and all that it has started here. */
void remote_batch_free(RemoteBatch *batch);

void remote_batch_list_waits(const RemoteBatch *batch, struct pollfd waits[BATCH_WAITS]);

/* Reads and writes what it can, and adds each new match that verifies to `matches`. */
void remote_batch_attend(RemoteBatch *batch, GPtrArray *matches);

typedef struct {
    guint played, left;
    double pace;         /* matches a second since the remote's first sign of life, or 0 */
    const char *failure; /* or NULL */
    bool was_cut_off;    /* it failed by ending early, and did nothing else wrong */
} RemoteBatchState;

RemoteBatchState remote_batch_state(const RemoteBatch *batch);

/* Gives so many of the plans that are left, from the last. Their results are then ignored. */
GArray *remote_batch_take_back(RemoteBatch *batch, guint count);
