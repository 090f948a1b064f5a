/* The signs of life that a remote sends among its results. No transport can be relied on to end its
 * command when the planner has gone, so a pulse that cannot be sent asks this process to stop. */
#pragma once

#include <glib.h>
#include <stdio.h>

#define HEARTBEAT_LINE "{\"playing\":true}"

typedef struct Heartbeat Heartbeat;

Heartbeat *heartbeat_start(FILE *results);
void heartbeat_stop(Heartbeat *heartbeat);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Heartbeat, heartbeat_stop)
