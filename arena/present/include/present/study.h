/* The output of `forge`, and of `rate --by llm`. Each `samples` is an array of Sample. */
#pragma once

#include "authoring/study.h"
#include "authoring/summary.h"

json_t *forge_json(const ForgeReport *report);

/* Returns a study's samples as JSON. `summary` is null until all the planned samples exist. */
json_t *samples_json(const StudyPlan *plan, const GPtrArray *samples);
void print_summary(const Summary *summary, const char *model);

/* Prints a row for each sample and round. */
void print_samples_csv(const GPtrArray *samples);

/* `summaries` is an array of Summary, the best first. */
json_t *summaries_json(const GArray *summaries);
void print_summaries(const GArray *summaries);

/* These two functions print progress to stderr. `sample` is 0 outside a study. */
void print_sample_ended(const Sample *sample, int finished, int count);
void print_round(int sample, const Round *round);
