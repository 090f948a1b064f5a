/* Lets a long task stop cleanly on Ctrl-C, SIGTERM or SIGHUP. */
#pragma once

#include <stdbool.h>

/* Installs the signal handlers. The first signal only makes stop_requested() return true. A second
 * signal of the same kind kills the process. */
void stop_on_signals(void);

bool stop_requested(void);

/* If a signal requested a stop, kills the process with that signal, as the shell expects. */
void stop_if_requested(void);

/* Clears the stop request, so that the program exits normally instead of dying of the signal. This
 * is for a program that is normally ended by a signal, such as the server. */
void stop_was_clean(void);
