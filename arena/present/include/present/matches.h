/* Matches for the operator, who sees all of a record, with its replay's path on this machine. */
#pragma once

#include "model/match.h"
#include "support/json.h"

json_t *match_json(const MatchRecord *record, const char *home);
json_t *matches_json(const GPtrArray *records, const char *home);

/* For a replay that has no record. */
json_t *replay_outline_json(const Replay *replay);

void print_matches(const GPtrArray *records);
