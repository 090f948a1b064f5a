/* A launcher, lent by the sandbox to one worker for one match. */
#pragma once

#include "host/launcher.h"
#include "sandbox/program.h"
#include "sandbox/sandbox.h"

typedef struct {
    Sandbox *sandbox;
    Launcher *launcher;
    char *owner;  /* for an outer sandbox: the code and memory limit that it is for */
    bool is_used; /* it is an outer sandbox in which that bot has run before */
} Lease;

/* Of the ready launcher that suits this program. End it even if this fails. */
bool lease_begin(Lease *lease, Sandbox *sandbox, const Program *program, int memory_mib,
                 GError **error);

/* An outer sandbox is kept for its bot's next match only if it is `sound`, and is otherwise
 * destroyed. */
void lease_end(Lease *lease, bool sound);

/* Those that are not lent out. */
void sandbox_destroy_outer_sandboxes(Sandbox *sandbox);
