#pragma once

#include "cluster/shard.h"

#define RESULT_START "{\"game\":"

/* Several times the line of the longest legal match. */
enum { LONGEST_LINE = 64 << 20 };

/* Returns the match on a line of results, and settles its plan. It fails unless the match verifies
 * and the shard asks for it. NULL with no error means that the plan was already settled. */
PlayedMatch *result_read(Shard *shard, const char *line, GError **error);
