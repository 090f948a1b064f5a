/* Makes a study's samples: several bots that one model writes independently from the same idea. */
#pragma once

#include "authoring/study.h"

/* True if a model has answered for any of the folder's samples. From then on, the conditions for
 * making the samples cannot change. */
bool samples_have_begun(const char *folder);

/* Makes and rates the samples that the study's folder still lacks, each in its own subfolder. A
 * sample stays in the hidden folder .unfinished until all its rounds have been answered, and a
 * later run resumes it from there. The finished samples are appended to `samples`, an array of
 * Sample, even on failure. */
bool samples_forge(const StudyPlan *plan, GPtrArray *samples, GError **error);
