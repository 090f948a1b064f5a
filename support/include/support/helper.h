/* The helper programs, which are installed at a fixed path relative to `botarena`. */
#pragma once

#include "support/error.h"

#include <sys/types.h>

char *helper_path(const char *name);

typedef struct {
    const char *const *argv;        /* argv[0] is a path */
    const char *const *environment; /* NULL for an empty one */
    int input, output, errors;      /* its descriptors 0 to 2; -1 is /dev/null */
    bool own_session;               /* out of reach of the terminal's Ctrl-C and Ctrl-Z */
} Spawn;

/* Starts a program with no other descriptor and with default signals. The caller reaps it. */
bool helper_spawn(const Spawn *spawn, pid_t *pid, GError **error);

/* Waits for a child, and gives its wait status. */
int helper_wait(pid_t pid);
