/* The helper programs, which are installed at a fixed path relative to `botarena`. */
#pragma once

#include "support/error.h"

#include <sys/types.h>

/* A file of this installation, by its path under the prefix. */
char *installed_path(const char *relative);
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

/* A program that is run to its end, in a session of its own. */
typedef struct {
    const char *const *argv, *const *environment;
    const char *input; /* for its stdin; or NULL */
    gsize input_size;
    bool shows_errors; /* its stderr is ours */
    double seconds;    /* its time limit, or 0 for none */
    gsize most_output;
    bool outlasts_stop; /* a request to stop does not end it */
    int status;         /* set to its wait status */
} Filter;

/* Gives its stdout, which a NUL follows. Past a limit, or on a request to stop, this fails, and all
 * its processes get SIGTERM and soon SIGKILL. */
GBytes *helper_filter(Filter *filter, GError **error);
