/* Matches for the operator, who sees all of a record, with its replay's path on this machine. */
#pragma once

#include "model/match.h"
#include "support/json.h"
#include "support/spreadsheet.h"

/* The numbers of the seasons that counted it, and the names of the events. */
json_t *match_seasons_json(const MatchRecord *record);
json_t *match_events_json(const MatchRecord *record);

json_t *match_json(const MatchRecord *record, const char *home);
json_t *matches_json(const GPtrArray *records, const char *home);

/* For a replay that has no record. */
json_t *replay_outline_json(const Replay *replay);

void print_matches(const GPtrArray *records);

/* With a row for each match that is added. */
Spreadsheet matches_spreadsheet(void);
void spreadsheet_add_match(Spreadsheet *sheet, const MatchRecord *record);
