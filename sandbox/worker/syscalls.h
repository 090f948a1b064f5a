/* seccomp: which system calls a worker may make. */
#pragma once

#include <stdbool.h>

/* Compiles the filter, once for all the workers that are forked afterwards. */
bool syscalls_prepare(bool has_scratch);

bool syscalls_confine(void);
