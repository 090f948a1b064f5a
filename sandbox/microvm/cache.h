/* The two files that a virtual machine boots from, kept among the temporary files. */
#pragma once

#include "microvm/kernel.h"
#include "support/files.h"

#define CACHED_KERNEL "kernel"
#define CACHED_FILES "files"

/* Gives a folder that has both, made anew if anything in them has changed. It is kept while `use`
 * is open. Others that are not in use are removed. */
char *cache_prepare(const char *temporary, const Kernel *kernel, Descriptor *use, GError **error);
