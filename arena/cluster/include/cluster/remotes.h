/* Plays matches on other machines, one shard at a time. A remote is a command, such as `ssh node1`,
 * that runs its arguments on another machine and relays their standard input and output. */
#pragma once

#include "play/lanes.h"

typedef struct {
    char **commands; /* each command is split into words as a shell would split it */
    const char *sandbox;
    int cores; /* how many cores each remote uses, or 0 for all that it has */
    ShowProgress show_progress;
    /* Called once for each remote that fails. */
    void (*report)(void *context, const char *problem);
    void *context;
} RemotesPlan;

typedef struct Remotes Remotes;

/* Parses the commands, but does not run them yet. */
Remotes *remotes_new(const RemotesPlan *plan, GError **error);
void remotes_free(Remotes *remotes);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Remotes, remotes_free)

/* Returns Lanes that play on the remotes and start no sandbox on this machine. A remote that fails
 * may be dropped, and lanes_run() fails if every remote is dropped while matches remain. */
Lanes *remotes_as_lanes(Remotes *remotes);
