#pragma once

#include "cluster/shard.h"

#define RESULT_START "{\"game\":"

/* Several times the size of the result line of the longest legal match. */
enum { LONGEST_LINE = 64 << 20 };

/* Parses one line of results, returns its match, and marks the match's plan as settled. Fails
 * unless the match passes verification and is one that the shard asks for. Returns NULL with no
 * error if the plan was already settled. */
PlayedMatch *result_read(Shard *shard, const char *line, GError **error);
