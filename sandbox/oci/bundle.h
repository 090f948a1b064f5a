/* An OCI bundle for one worker, or under gVisor for a fork server: an empty root, with the host's
 * Python mounted into it. */
#pragma once

#include "support/error.h"

typedef struct {
    bool gvisor;
    const char *most_landlock_abi;
    char **modules; /* Python modules for the worker to preload, ended by NULL. */
    int memory_mib;
} BundlePlan;

bool bundle_write(const char *folder, const BundlePlan *plan, GError **error);
