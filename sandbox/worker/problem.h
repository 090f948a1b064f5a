/* Records why a worker could not be set up. A single global message is enough, because the program
 * has one thread and stops at its first problem. */
#pragma once

#include <stdbool.h>

/* Returns `done`. If `done` is false, first records the problem as "cannot WHAT", followed by the
 * message for errno. */
bool step(bool done, const char *what);

/* Records a problem that errno does not describe, and returns false. */
bool problem_set(const char *what);

const char *problem_text(void);
