/* Plays many matches at once. A lane is a thread with its own sandbox, held to one core. */
#pragma once

#include "play/fight.h"

typedef struct Lanes Lanes;

/* With `jobs` 0, a lane for each usable core. Sandboxes start when first needed, and stay warm. */
Lanes *lanes_new(const char *sandbox, int jobs, bool show_progress);
void lanes_free(Lanes *lanes);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Lanes, lanes_free)

typedef struct {
    gint64 count;
    gint64 deadline; /* the monotonic time after which no match starts, or 0 */
    /* Called `count` times at most, by one lane at a time. */
    Fixture (*next)(void *context);
    /* Optional. Called by the lane that played the fight, beside the other lanes. */
    bool (*digest)(void *context, Fight *fight, GError **error);
    /* Called by the caller's thread with the fights that ended since last time, twice a second. */
    bool (*collect)(void *context, GPtrArray *fights, GError **error);
    void *context;
} Work;

/* The first failure, or a signal to stop, ends the run. Fights that had ended are still collected.
 */
bool lanes_run(Lanes *lanes, const Work *work, GError **error);

/* Fails unless the sandbox works: for before a step that cannot be taken back. */
bool lanes_check(Lanes *lanes, GError **error);

/* Plays a few fixtures, and gives their fights in the same order. */
GPtrArray *lanes_play(Lanes *lanes, const Fixture *fixtures, guint count, GError **error);
