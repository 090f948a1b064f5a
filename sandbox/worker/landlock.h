/* Landlock: which files a worker may open. */
#pragma once

#include "worker/confine.h"

/* The version in use, or 0 if the kernel has none. */
int landlock_abi(const Confinement *confinement);

/* Does nothing on a kernel without Landlock, unless it is the only outer sandbox around the files.
 */
bool landlock_confine(const Confinement *confinement);
