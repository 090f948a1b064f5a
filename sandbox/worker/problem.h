/* Why a worker could not be set up. The program has one thread and stops at its first problem. */
#pragma once

#include <stdbool.h>

/* Returns `done`. If that is false, it first records the step with the meaning of errno. */
bool step(bool done, const char *what);

/* Records a problem that errno does not describe, and returns false. */
bool problem_set(const char *what);

const char *problem_text(void);
