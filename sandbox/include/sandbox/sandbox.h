/* Runs bots that nobody has reviewed.
 *
 *   botarena ---socket--- launcher (a fork server, or the driver of a container runtime)
 *      |                     | starts, interrupts, ends
 *      +------pipes------- worker: bot A, this match only
 *      +------pipes------- worker: bot B, this match only
 *
 * Under gvisor and microvm each bot has a launcher of its own, an outer sandbox, with the fork
 * server inside.
 *
 * Each worker has three pipes: requests, answers and prints. It confines itself, says so, and only
 * then gets its bot. From there on the host trusts no byte from it, and keeps the clock itself.
 *
 * What a bot does wrong is a Note and a Conduct. What the host cannot do is a GError, and voids the
 * match. A Sandbox serves one thread, one match at a time. */
#pragma once

#include "support/error.h"

typedef struct Sandbox Sandbox;

/* The names that --sandbox offers, with "auto" first. The array does not own them. */
GPtrArray *sandbox_names(void);

/* Those names as a phrase, for help and error messages. */
char *sandbox_choices(void);

/* True if `doctor` tries this sandbox when it is given none. */
bool sandbox_is_examined(const char *name);

/* Checks a --sandbox value without starting anything. */
bool sandbox_check_choice(const char *choice, GError **error);

/* False for a choice that only the user may make, such as a runtime of their own. */
bool sandbox_is_standard(const char *choice);

/* How much a sandbox puts between a bot and the host's kernel. */
typedef enum { STRENGTH_WEAK = -1, STRENGTH_NAMESPACES, STRENGTH_OWN_KERNEL } Strength;

/* A name that this release does not know counts as the strongest. */
Strength sandbox_strength(const char *choice);

/* These words are in the message of a sandbox that does not start. */
#define SAYS_SANDBOX_FAILS "sandbox does not work here"

/* For a valid choice: what its user must know, or NULL; and how many times as long a bot may need
 * in it as on the host. */
const char *sandbox_caveat(const char *choice);
int sandbox_slowness(const char *choice);

/* Begins to start the launcher, and returns without waiting for it. */
Sandbox *sandbox_open(const char *choice, GError **error);

/* Waits until it can start workers. This is where `auto` falls back, and says so on stderr. */
bool sandbox_wait_ready(Sandbox *sandbox, GError **error);

/* The sandbox in use. Once it is ready, this is never "auto". */
const char *sandbox_name(const Sandbox *sandbox);

/* What an operator can do when this sandbox does not start. */
char *sandbox_remedy(const char *choice, const char *problem);

void sandbox_close(Sandbox *sandbox);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Sandbox, sandbox_close)
