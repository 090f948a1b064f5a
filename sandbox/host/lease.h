/* A lease lets one worker use one of the sandbox's launchers for one match. */
#pragma once

#include "host/launcher.h"
#include "sandbox/program.h"
#include "sandbox/sandbox.h"

typedef struct {
    Sandbox *sandbox;
    Launcher *launcher;
    /* The bot's source hash and memory limit, which must match for an outer sandbox to be reused.
     * NULL if there is no outer sandbox. */
    char *owner;
    bool is_used; /* Set for an outer sandbox in which this bot has run before. */
} Lease;

/* Leases a launcher that suits this program, and waits until the launcher is ready. Call lease_end
 * even if this fails. */
bool lease_begin(Lease *lease, Sandbox *sandbox, const Program *program, int memory_mib,
                 GError **error);

/* Ends the lease. An outer sandbox is kept for its bot's next match only if `sound` is true, and is
 * otherwise destroyed. */
void lease_end(Lease *lease, bool sound);

/* Destroys the idle outer sandboxes. Leased ones are not affected. */
void sandbox_destroy_outer_sandboxes(Sandbox *sandbox);
