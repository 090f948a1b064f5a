/* A study is a folder of samples that were all made under the same conditions. The folder's
 * .study.json records the conditions. */
#pragma once

#include "authoring/sample.h"

/* The first seed on which samples practise. It is far from a tournament's default seeds. */
enum { STUDY_FIRST_SEED = 1000 };

enum { MOST_SAMPLES = 1000 };

typedef struct {
    ForgePlan forge;
    RatePlan rating; /* `rating.scale` is NULL if there is no scale for the rules */
    int samples, parallel;
    Price price; /* if unknown, the price already in .study.json is kept */
    void (*sample_ended)(const Sample *sample, int finished, int count);
} StudyPlan;

/* Returns the price that is recorded for the study that holds this sample's folder. */
Price study_price_of(const char *sample);

/* The rules and seeds on which the samples practised. A tournament of the samples needs them. */
typedef struct {
    Rules rules;
    gint64 first_seed; /* the first practice seed; these seeds chose each sample's best bot */
    int seeds;
} Training;

/* Returns false if the folder has no readable .study.json. */
bool study_training(const char *folder, Training *training);

/* Fails if the folder's recorded conditions differ from the plan's. The error message names the
 * flag that differs. */
bool study_check(const StudyPlan *plan, GError **error);

bool study_record(const StudyPlan *plan, GError **error);

/* Returns the plan's conditions in the format of .study.json. */
json_t *study_json(const StudyPlan *plan);
