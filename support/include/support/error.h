/* support/ has the general helpers that the host programs share: errors, files, child processes,
 * text and templates. They are built on GLib, except for those in support/core. This header is for
 * errors, which are passed up as GErrors, gain context on the way, and are printed once by the
 * command. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* An error's code says what is at fault, and becomes the program's exit status. */
typedef enum {
    FAILURE_INPUT = 1, /* the bot, repository, rules or replay is bad */
    FAILURE_USAGE = 2,
    FAILURE_HOST = 3, /* the sandbox, disk, network or a lock */
} Failure;

void failure_set(GError **error, Failure failure, const char *format, ...) G_GNUC_PRINTF(3, 4);

/* Like failure_set, but appends the message for errno. */
void failure_set_errno(GError **error, Failure failure, const char *format, ...)
    G_GNUC_PRINTF(3, 4);

/* These set the error and evaluate to false, for use in `return fail(error, ...)`. */
#define fail(...) (failure_set(__VA_ARGS__), false)
#define fail_errno(...) (failure_set_errno(__VA_ARGS__), false)

/* These set the error and evaluate to NULL, for a function that returns a pointer. */
#define fail_null(...) (failure_set(__VA_ARGS__), NULL)
#define fail_errno_null(...) (failure_set_errno(__VA_ARGS__), NULL)

/* Prefixes context to an error that is already set, and evaluates to false. */
#define fail_within(...) (g_prefix_error(__VA_ARGS__), false)

/* Returns the error's Failure code. An error from a library counts as FAILURE_HOST. */
Failure failure_of(const GError *error);
