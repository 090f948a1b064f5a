/* Landlock: which files a worker may open. */
#pragma once

#include "worker/confine.h"

/* Returns the Landlock ABI version in use, or 0 if the kernel has no Landlock. */
int landlock_abi(const Confinement *confinement);

/* Restricts the worker's file access. On a kernel without Landlock, this does nothing and succeeds,
 * except under BOUNDARY_LANDLOCK, where nothing else protects the host's files. */
bool landlock_confine(const Confinement *confinement);
