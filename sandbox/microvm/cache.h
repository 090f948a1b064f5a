/* Caches the two files that a virtual machine boots from, in the temporary folder. */
#pragma once

#include "microvm/kernel.h"
#include "support/files.h"

#define CACHED_KERNEL "kernel"
#define CACHED_FILES "files"

/* Returns a folder that holds both files, and rebuilds it if their sources have changed. The folder
 * is kept while the lock `use` is open. Other cached folders that are not in use are removed. */
char *cache_prepare(const char *temporary, const Kernel *kernel, Descriptor *use, GError **error);
