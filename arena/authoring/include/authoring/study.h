/* The conditions under which a folder's samples are made, which its .study.json records. */
#pragma once

#include "authoring/forge.h"

/* Far from the seeds that a tournament plays unless it is told others. */
enum { STUDY_FIRST_SEED = 1000 };

/* What a tournament of the samples has to know. */
typedef struct {
    Rules rules;
    gint64 first_seed; /* of those on which the samples were selected */
    int seeds;
} Training;

/* False if the folder has no .study.json that can be read. */
bool study_training(const char *folder, Training *training);

/* Fails if the folder records other conditions than the plan's, and names the flag. */
bool study_check(const ForgePlan *plan, GError **error);

bool study_record(const ForgePlan *plan, GError **error);

/* The conditions, as the file has them. */
json_t *study_json(const ForgePlan *plan);
