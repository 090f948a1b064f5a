/* Reads a file of results into a Work, as if lanes had just played its matches. */
#pragma once

#include "cluster/shard.h"

/* Verifies the matches and calls `work->digest` on several threads, then passes the matches to
 * `work->collect` in batches. Counts the repeated, rejected and missing results in `merged`. A file
 * that does not exist is treated as empty. */
bool results_file_read(Shard *shard, const char *path, const Work *work, int threads,
                       Merged *merged, GError **error);
