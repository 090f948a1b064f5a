/* Errors travel up as GErrors, gaining context, and the command prints them once. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* An error's code says who must act, and is the program's exit status. */
typedef enum {
    FAILURE_INPUT = 1, /* the bot, repository, rules or replay is bad */
    FAILURE_USAGE = 2,
    FAILURE_HOST = 3, /* the sandbox, disk, network or a lock */
} Failure;

void failure_set(GError **error, Failure failure, const char *format, ...) G_GNUC_PRINTF(3, 4);

/* Like failure_set, and adds the meaning of errno. */
void failure_set_errno(GError **error, Failure failure, const char *format, ...)
    G_GNUC_PRINTF(3, 4);

/* These set the error and are false, for `return fail(error, ...)`. */
#define fail(...) (failure_set(__VA_ARGS__), false)
#define fail_errno(...) (failure_set_errno(__VA_ARGS__), false)

/* The same, for a function that returns a pointer. */
#define fail_null(...) (failure_set(__VA_ARGS__), NULL)
#define fail_errno_null(...) (failure_set_errno(__VA_ARGS__), NULL)

/* Puts context before an error that is already set, and is false. */
#define fail_within(...) (g_prefix_error(__VA_ARGS__), false)

/* An error from a library counts as the host's. */
Failure failure_of(const GError *error);
