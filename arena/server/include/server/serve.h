/* The arena on the web. Each connection has a thread, and so has each job under way. */
#pragma once

#include "server/settings.h"

/* Told how the server is coming along. */
typedef struct {
    bool (*prepare)(void *context,
                    GError **error); /* once it has its address and the home to itself */
    void (*announce)(void *context, const char *url);
    void *context;
} ServerHooks;

/* Serves until a signal asks it to stop. */
bool server_run(const ServerSettings *settings, const ServerHooks *hooks, GError **error);
