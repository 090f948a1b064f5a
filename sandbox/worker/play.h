/* A worker's life: confine itself, load one bot, and answer ticks until the host ends it. */
#pragma once

#include "worker/confine.h"

/* Talks to the host over descriptors 0 to 2. If `prepared` is false, the worker only reports
 * problem_text() and exits. */
_Noreturn void play_as_worker(const Confinement *confinement, bool prepared);
