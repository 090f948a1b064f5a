/* The heartbeat lines that a remote sends between its results. If a heartbeat cannot be written,
 * the process that wants the results has gone, so the remote process sends itself SIGTERM. A
 * transport such as ssh cannot be relied on to end the remote process. */
#pragma once

#include <glib.h>
#include <stdio.h>

#define HEARTBEAT_LINE "{\"playing\":true}"

typedef struct Heartbeat Heartbeat;

Heartbeat *heartbeat_start(FILE *results);
void heartbeat_stop(Heartbeat *heartbeat);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Heartbeat, heartbeat_stop)
