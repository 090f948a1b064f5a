/* Plays matches on other machines, a shard at a time. A remote is a command that runs its arguments
 * elsewhere, and joins their standard input and output to its own. */
#pragma once

#include "play/lanes.h"

typedef struct {
    char **commands; /* each as a shell would split it */
    const char *sandbox;
    int cores; /* that each is to use, or 0 for all of its own */
    ShowProgress show_progress;
    /* Told once for each remote that fails. */
    void (*report)(void *context, const char *problem);
    void *context;
} RemotesPlan;

typedef struct Remotes Remotes;

/* It starts nothing yet. */
Remotes *remotes_new(const RemotesPlan *plan, GError **error);
void remotes_free(Remotes *remotes);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Remotes, remotes_free)

/* They start no sandbox here. A run fails if it has matches left and no remote. */
Lanes *remotes_as_lanes(Remotes *remotes);
