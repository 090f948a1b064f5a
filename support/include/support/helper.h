/* Finds and runs the helper programs, which are installed at a fixed path relative to
 * `botarena`. */
#pragma once

#include "support/error.h"

#include <sys/types.h>

/* Returns the absolute path of an installed file, given its path under the installation prefix. */
char *installed_path(const char *relative);
char *helper_path(const char *name);

typedef struct {
    const char *const *argv;        /* argv[0] is a path */
    const char *const *environment; /* NULL for an empty environment */
    int input, output, errors;      /* the child's descriptors 0 to 2; -1 means /dev/null */
    bool own_session;               /* shields the child from the terminal's Ctrl-C and Ctrl-Z */
} Spawn;

/* Starts a program with only descriptors 0 to 2 open, and with default signal handling. The caller
 * must reap the child. */
bool helper_spawn(const Spawn *spawn, pid_t *pid, GError **error);

/* Waits for a child, and returns its wait status. */
int helper_wait(pid_t pid);

/* A program for helper_filter to run to completion, in its own process session. */
typedef struct {
    const char *const *argv, *const *environment;
    const char *input; /* the data for its stdin; may be NULL */
    gsize input_size;
    bool shows_errors; /* it inherits this process's stderr */
    double seconds;    /* its time limit, or 0 for none */
    gsize most_output;
    bool outlasts_stop; /* it keeps running when stop_requested() becomes true */
    bool runs_a_filter; /* it gets more time after SIGTERM, to stop a Filter of its own */
    int status;         /* output: its wait status */
} Filter;

/* Runs the program and returns its stdout, NUL-terminated. If the program exceeds a limit or a stop
 * is requested, this fails, and the program's process group gets SIGTERM and then SIGKILL. */
GBytes *helper_filter(Filter *filter, GError **error);
