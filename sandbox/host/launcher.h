/* The host's end of the launcher protocol in wire/launch.h. */
#pragma once

#include "support/error.h"
#include "wire/launch.h"

typedef struct Launcher Launcher;

/* Starts a helper program as a launcher, without waiting for it. */
Launcher *launcher_new(const char *const *argv, const char *const *environment, GError **error);
bool launcher_wait_ready(Launcher *launcher, GError **error);

/* Returns once the launcher has destroyed its workers and exited. */
void launcher_free(Launcher *launcher);

pid_t launcher_pid(const Launcher *launcher);

/* `pipes` must be NULL except for LAUNCH_START. Replies come in the order of their requests. */
bool launcher_send(Launcher *launcher, const LaunchRequest *request, const int *pipes,
                   GError **error);
bool launcher_receive(Launcher *launcher, LaunchReply *reply, GError **error);
