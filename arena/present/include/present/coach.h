/* The output of the check, practice, compare, init and forge commands. */
#pragma once

#include "authoring/check.h"
#include "authoring/compare.h"
#include "authoring/samples.h"
#include "authoring/starter.h"

json_t *check_json(const Bot *bot, const CheckReport *report);
void print_check(const Bot *bot, const CheckReport *report, const Rules *rules);

json_t *practice_json(const PracticeReport *report);
json_t *practice_matches_json(const PracticePlan *plan, const Scorecard *card);
char *practice_text(const PracticeReport *report);

json_t *comparison_json(const Comparison *comparison);
void print_comparison(const Comparison *comparison);

json_t *starter_json(const StarterFiles *files);
void print_starter(const StarterFiles *files);

json_t *forge_json(const ForgeReport *report);

json_t *samples_json(const ForgePlan *plan, const GArray *samples);
void print_samples(const GArray *samples);

/* These two functions print progress to stderr. */
void print_sample_began(const char *folder);
void print_round(const Round *round);
