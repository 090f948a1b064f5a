/* Caches the two files that a virtual machine boots from, in the temporary folder. */
#pragma once

#include "microvm/kernel.h"
#include "support/files.h"

#define CACHED_KERNEL "kernel"
#define CACHED_FILES "files"

/* Returns the folder with the cached kernel and archive, rebuilding it if the original files have
 * changed. `use` receives a lock that keeps the folder from being removed until it is closed. Other
 * cached folders are removed unless they are locked. */
char *cache_prepare(const char *temporary, const Kernel *kernel, Descriptor *use, GError **error);
