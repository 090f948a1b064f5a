/* Runs untrusted bots. For each match, each bot gets a new confined process, called a worker. A
 * launcher process starts and ends the workers for the host, which is the botarena process.
 *
 *   botarena ---socket--- launcher (a fork server, or the driver of a container runtime)
 *      |                     | starts, interrupts, ends
 *      +------pipes------- worker: bot A, this match only
 *      +------pipes------- worker: bot B, this match only
 *
 * Under gvisor and microvm, each bot has its own launcher, which runs the fork server inside an
 * outer sandbox (gVisor or a virtual machine).
 *
 * Each worker has three pipes: requests, answers and prints. The worker confines itself, reports
 * that it has done so, and only then receives its bot. From then on, the host trusts no byte from
 * the worker, and measures the bot's time itself.
 *
 * A bot's misbehaviour is reported as a Note and a Conduct. A failure of the host is a GError, and
 * voids the match. A Sandbox serves one thread, and one match at a time. */
#pragma once

#include "support/error.h"

typedef struct Sandbox Sandbox;

/* Returns the names that --sandbox offers, with "auto" first. The array does not own the
 * strings. */
GPtrArray *sandbox_names(void);

/* Returns the choices for --sandbox as a phrase, for help and error messages. */
char *sandbox_choices(void);

/* Returns true if `doctor` tries this sandbox when the user names no sandbox. */
bool sandbox_is_examined(const char *name);

/* Checks a --sandbox value without starting anything. */
bool sandbox_check_choice(const char *choice, GError **error);

/* Returns true if a shard (a file of matches) may select this sandbox. Any other sandbox, such as a
 * custom container runtime, must be named by the user. */
bool sandbox_is_standard(const char *choice);

/* How strongly a sandbox isolates a bot from the host's kernel. */
typedef enum { STRENGTH_WEAK = -1, STRENGTH_NAMESPACES, STRENGTH_OWN_KERNEL } Strength;

/* Returns the sandbox's strength. An unknown name is treated as the strongest. */
Strength sandbox_strength(const char *choice);

/* The error message for a sandbox that fails to start contains these words. */
#define SAYS_SANDBOX_FAILS "sandbox does not work here"

/* Both functions need a valid choice. sandbox_caveat returns a warning for the user, or NULL if
 * there is none. sandbox_slowness returns how many times slower a bot may run in the sandbox than
 * on the host. */
const char *sandbox_caveat(const char *choice);
int sandbox_slowness(const char *choice);

/* Starts the launcher process, without waiting for it to be ready. */
Sandbox *sandbox_open(const char *choice, GError **error);

/* Waits until the sandbox can start workers. If the native sandbox fails, `auto` falls back to
 * landlock here, and prints a notice on stderr. */
bool sandbox_wait_ready(Sandbox *sandbox, GError **error);

/* Returns the name of the sandbox in use. Once the sandbox is ready, the name is never "auto". */
const char *sandbox_name(const Sandbox *sandbox);

/* Returns advice for the operator on a sandbox that failed to start with the message `problem`. */
char *sandbox_remedy(const char *choice, const char *problem);

void sandbox_close(Sandbox *sandbox);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Sandbox, sandbox_close)
