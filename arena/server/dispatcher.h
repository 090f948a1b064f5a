/* Starts the open jobs, oldest first, as queue.h allows. Each runs on a thread of its own. */
#pragma once

#include "server.h"

/* Fails unless the sandbox works. */
Dispatcher *dispatcher_start(const Server *server, GError **error);

/* Tells it that a job was added. */
void dispatcher_wake(Dispatcher *dispatcher);

/* For after a signal has asked to stop. Jobs that were under way are queued again. */
void dispatcher_join(Dispatcher *dispatcher);
