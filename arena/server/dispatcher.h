/* Starts the open jobs, oldest first, within the limits of queue.h. Each job runs on its own
 * thread. */
#pragma once

#include "server.h"

/* Starts the dispatcher's thread. Fails if the server's sandbox does not work. */
Dispatcher *dispatcher_start(const Server *server, GError **error);

/* Tells the dispatcher that a job was added. */
void dispatcher_wake(Dispatcher *dispatcher);

/* Call this after a signal has asked the server to stop. Running jobs are queued again. */
void dispatcher_join(Dispatcher *dispatcher);
