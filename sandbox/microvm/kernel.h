/* The distribution's kernel that a virtual machine boots. */
#pragma once

#include "support/error.h"

typedef struct {
    char *path;
    GPtrArray *modules; /* the paths of those that the guest must load, in order */
} Kernel;

/* The one named, as BOOT/vmlinuz-VERSION beside lib/modules/VERSION; or if that is empty, the best
 * one in /boot. */
bool kernel_find(Kernel *kernel, const char *named, GError **error);

void kernel_clear(Kernel *kernel);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Kernel, kernel_clear)
