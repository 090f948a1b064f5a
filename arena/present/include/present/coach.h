/* The output of the check, practice, compare and init commands. */
#pragma once

#include "authoring/check.h"
#include "authoring/compare.h"
#include "authoring/starter.h"
#include "support/json.h"

json_t *check_json(const Bot *bot, const CheckReport *report);
void print_check(const Bot *bot, const CheckReport *report, const Rules *rules);

json_t *practice_json(const PracticeReport *report);
json_t *practice_matches_json(const PracticePlan *plan, const Scorecard *card);
char *practice_text(const PracticeReport *report);

json_t *comparison_json(const Comparison *comparison);
void print_comparison(const Comparison *comparison);

json_t *starter_json(const StarterFiles *files);
void print_starter(const StarterFiles *files);
