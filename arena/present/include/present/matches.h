/* Matches as JSON, as tables and for spreadsheets. */
#pragma once

#include "model/match.h"
#include "support/json.h"
#include "support/spreadsheet.h"

/* For the public, `replay` is a path on the site. For the operator, it is a path on this machine.
 */
json_t *public_match_json(const MatchRecord *record);
json_t *public_matches_json(const GPtrArray *records);
json_t *match_json(const MatchRecord *record, const char *home);
json_t *matches_json(const GPtrArray *records, const char *home);

/* For a replay that has no record. */
json_t *replay_outline_json(const Replay *replay);

void print_matches(const GPtrArray *records);

/* With a row for each match that is added. */
Spreadsheet matches_spreadsheet(void);
void spreadsheet_add_match(Spreadsheet *sheet, const MatchRecord *record);
