#pragma once

#include "cluster/shard.h"

#define RESULT_START "{\"game\":"

/* Several times the line of the longest legal match. */
enum { LONGEST_LINE = 64 << 20 };

/* The match on a line of results, if it verifies and is one that the shard asks for. */
PlayedMatch *result_read(const Shard *shard, const char *line, GError **error);
