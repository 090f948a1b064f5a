/* Matches as JSON, as tables and for spreadsheets. */
#pragma once

#include "model/match.h"
#include "support/json.h"
#include "support/spreadsheet.h"

/* In the public JSON, the `replay` field is a path on the site. In the operator's JSON, it is a
 * path on this machine. */
json_t *public_match_json(const MatchRecord *record);
json_t *public_matches_json(const GPtrArray *records);
json_t *match_json(const MatchRecord *record, const char *home);
json_t *matches_json(const GPtrArray *records, const char *home);

/* Summarises a replay that has no record in the ledger. */
json_t *replay_outline_json(const Replay *replay);

void print_matches(const GPtrArray *records);

/* Begins a spreadsheet of matches. spreadsheet_add_match adds one row for each match. */
Spreadsheet matches_spreadsheet(void);
void spreadsheet_add_match(Spreadsheet *sheet, const MatchRecord *record);
