/* Samples: several bots that one model writes independently from the same idea. */
#pragma once

#include "authoring/forge.h"

typedef struct {
    char *folder;
    bool kept;    /* an earlier run made this sample */
    bool has_bot; /* some round passed check */
    GPtrArray *rounds;
} Sample;

/* True if a model has answered for any of the folder's samples. From then on, the conditions for
 * making the samples cannot change. */
bool samples_have_begun(const char *folder);

/* Makes the samples that the plan's folder still lacks, each in its own subfolder. A sample stays
 * hidden until all its rounds have been answered, and a later run resumes an unfinished sample. The
 * finished samples are appended to `samples`, even on failure. */
bool samples_forge(const ForgePlan *plan, int count, void (*began)(const char *folder),
                   GArray *samples, GError **error);

/* Returns an empty array of Sample that frees the contents of its elements. */
GArray *samples_new(void);
