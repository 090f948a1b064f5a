/* Reads a file of results into a Work, as if lanes had just played its matches. */
#pragma once

#include "cluster/shard.h"

/* Verifies and digests the matches on several threads, and collects them in batches. It counts the
 * repeated, rejected and missing results in `merged`. A file that does not exist has no results. */
bool results_file_read(Shard *shard, const char *path, const Work *work, int threads,
                       Merged *merged, GError **error);
