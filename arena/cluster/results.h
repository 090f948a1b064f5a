#pragma once

#include "cluster/shard.h"

#define RESULT_START "{\"game\":"

/* The limit on a result line, in bytes. It is several times what the longest legal match needs. */
enum { LONGEST_LINE = 64 << 20 };

/* Parses one line of results, returns its match, and marks the match's plan as settled. Fails
 * unless the match passes verification and is one that the shard asks for. Returns NULL with no
 * error if the plan was already settled. */
PlayedMatch *result_read(Shard *shard, const char *line, GError **error);
