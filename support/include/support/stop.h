/* Lets long work stop cleanly on Ctrl-C or SIGTERM. */
#pragma once

#include <stdbool.h>

/* After this call, the first such signal only sets stop_requested(). A second signal of the same
 * kind kills the process. */
void stop_on_signals(void);

bool stop_requested(void);

/* If a signal requested a stop, kills the process with that signal, as the shell expects. */
void stop_if_requested(void);

/* Clears the stop request, so that the program exits normally. Call this in a program whose normal
 * way to end is by such a signal. */
void stop_was_clean(void);
