/* The output of `rate`. */
#pragma once

#include "authoring/rate.h"
#include "support/spreadsheet.h"

json_t *rated_bot_json(const Scale *scale, const RatedBot *rated);

/* Prints the bot's rating in a line. `in_full` adds its record against each opponent. */
void print_rated_bot(const Scale *scale, const RatedBot *rated, bool in_full);

Spreadsheet rated_sheet_begin(void);
void rated_sheet_add(Spreadsheet *sheet, const Scale *scale, const RatedBot *rated);

void print_scale(const Scale *scale);
