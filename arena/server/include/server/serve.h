/* The web server: it serves the arena's pages, its JSON API and its Model Context Protocol
 * endpoint. Submissions, challenges and tries are queued in the ledger as jobs, which a dispatcher
 * runs in the background. Each connection and each running job has its own thread. */
#pragma once

#include "server/settings.h"

/* Callbacks that the server calls while it starts. */
typedef struct {
    /* Called once the server has bound its address and locked the arena's home folder. */
    bool (*prepare)(void *context, GError **error);
    void (*announce)(void *context, const char *url);
    void *context;
} ServerHooks;

/* Serves until a signal asks it to stop. */
bool server_run(const ServerSettings *settings, const ServerHooks *hooks, GError **error);
