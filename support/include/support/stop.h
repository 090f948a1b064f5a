/* Lets long work stop cleanly on Ctrl-C or SIGTERM. */
#pragma once

#include <stdbool.h>

/* From now on the first such signal only asks to stop. A second of the same kind kills. */
void stop_on_signals(void);

bool stop_requested(void);

/* If a signal asked to stop, dies of it, as the shell expects. */
void stop_if_requested(void);

/* For a program whose normal end is such a signal: it then exits as usual. */
void stop_was_clean(void);
