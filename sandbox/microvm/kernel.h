/* Finds the Linux distribution's kernel for a virtual machine to boot. */
#pragma once

#include "support/error.h"

typedef struct {
    char *path;
    GPtrArray *modules; /* Paths of the modules that the guest must load, in order. */
} Kernel;

/* `named` is a path of the form BOOT/vmlinuz-VERSION, with the modules in
 * BOOT/../lib/modules/VERSION. If `named` is empty, the best kernel in /boot is chosen. */
bool kernel_find(Kernel *kernel, const char *named, GError **error);

void kernel_clear(Kernel *kernel);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Kernel, kernel_clear)
