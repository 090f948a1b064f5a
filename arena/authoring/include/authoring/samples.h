/* Several bots from one model and one idea, none of which knows of another. */
#pragma once

#include "authoring/forge.h"

typedef struct {
    char *folder;
    bool kept;    /* an earlier run made it */
    bool has_bot; /* some round passed check */
    GPtrArray *rounds;
} Sample;

/* True if a model has answered for any of the folder's samples, which settles their conditions. */
bool samples_have_begun(const char *folder);

/* Makes those that the plan's folder lacks, each in a folder of its own. One is hidden until it has
 * had all its answers, and a later run goes on with it. `samples` gets those that are whole, even
 * if this fails. */
bool samples_forge(const ForgePlan *plan, int count, void (*began)(const char *folder),
                   GArray *samples, GError **error);

/* An array of Sample that clears them. */
GArray *samples_new(void);
