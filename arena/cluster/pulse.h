/* The signs of life that a remote sends among its results. No transport can be relied on to end its
 * command when the planner has gone, so a pulse that cannot be sent asks this process to stop. */
#pragma once

#include <glib.h>
#include <stdio.h>

#define PULSE_LINE "{\"playing\":true}"

typedef struct Pulse Pulse;

Pulse *pulse_start(FILE *results);
void pulse_stop(Pulse *pulse);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Pulse, pulse_stop)
