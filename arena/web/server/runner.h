/* Works through the ledger's queue, oldest first. Submissions and challenges have a runner each, so
 * that a slow repository holds up no challenge. */
#pragma once

#include "web/server/server.h"

#define JOB_SUBMIT "submit"
#define JOB_CHALLENGE "challenge"

typedef struct Runner Runner;

/* Fails unless the sandbox works. */
Runner *runner_start(const Server *server, const char *kind, GError **error);

/* For after a signal has asked to stop. A job that was under way is queued again. */
void runner_join(Runner *runner);

void runners_wake(void);
