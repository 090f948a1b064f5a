/* The two files that a virtual machine boots from, kept among the temporary files. */
#pragma once

#include "microvm/kernel.h"

#define CACHED_KERNEL "kernel"
#define CACHED_FILES "files"

/* Gives a folder that has both, made anew if anything in them has changed. It stays locked until
 * this process ends. Others that no process has locked are removed. */
char *cache_prepare(const char *temporary, const Kernel *kernel, GError **error);
