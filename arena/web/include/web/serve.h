/* The arena on the web. Each connection has a thread, and so has each job under way. */
#pragma once

#include "web/settings.h"

/* Serves until a signal asks it to stop. `announce` is given the URL once it listens. */
bool server_run(const Settings *settings, void (*announce)(void *context, const char *url),
                void *context, GError **error);
