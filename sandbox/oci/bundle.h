/* Writes an OCI bundle: an empty root with the host's Python mounted into it. The container runs
 * one worker or, under gVisor, a fork server. */
#pragma once

#include "support/error.h"

typedef struct {
    bool gvisor;
    const char *most_landlock_abi;
    char **modules; /* Python modules for the worker to preload, ended by NULL. */
    int memory_mib;
} BundlePlan;

bool bundle_write(const char *folder, const BundlePlan *plan, GError **error);
