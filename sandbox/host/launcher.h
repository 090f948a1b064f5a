/* The host's end of wire/launch.h. */
#pragma once

#include "sandbox/program.h"
#include "sandbox/sandbox.h"
#include "wire/launch.h"

typedef struct Launcher Launcher;

/* Starts a helper program as a launcher, without waiting for it. */
Launcher *launcher_new(const char *const *argv, const char *const *environment, GError **error);
bool launcher_wait_ready(Launcher *launcher, GError **error);

/* Returns once the launcher has destroyed its workers and gone. */
void launcher_free(Launcher *launcher);

/* `reply` is NULL for a request that has none. */
bool launcher_ask(Launcher *launcher, const LaunchRequest *request, const int *pipes,
                  LaunchReply *reply, GError **error);

/* The ready launcher that suits this program. */
Launcher *sandbox_launcher(Sandbox *sandbox, const Program *program, GError **error);

/* True if a worker's pid is that of a kernel of its own, which hides whether the bot is asleep. */
bool sandbox_has_guest_kernel(const Sandbox *sandbox);
