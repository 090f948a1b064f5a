/* The heartbeat lines that a remote sends between its results. A transport such as ssh cannot be
 * relied on to end the remote command when the planning process has gone, so this process sends
 * itself SIGTERM when it cannot write a heartbeat. */
#pragma once

#include <glib.h>
#include <stdio.h>

#define HEARTBEAT_LINE "{\"playing\":true}"

typedef struct Heartbeat Heartbeat;

Heartbeat *heartbeat_start(FILE *results);
void heartbeat_stop(Heartbeat *heartbeat);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Heartbeat, heartbeat_stop)
