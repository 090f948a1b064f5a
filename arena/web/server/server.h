/* The arena on the web. Each connection has a thread, and so has each job under way. */
#pragma once

#include "fetch/fetch.h"
#include "web/pages.h"
#include "web/server/cache.h"
#include "web/server/scorer.h"

enum { MOST_BODY_BYTES = 4096, MOST_CONNECTIONS = 256, IDLE_SECONDS = 15, WRITE_SECONDS = 5 };

typedef struct {
    const char *home, *listen, *sandbox;
    Access access;
    const char *base_url; /* or NULL, to go by each request's Host */
    const char *const *allowed_hosts;
    bool closed, behind_proxy;
    int jobs, bots_of_owner, jobs_an_hour, longest_queue;
} Settings;

typedef struct Dispatcher Dispatcher;

typedef struct {
    const Settings *settings;
    char *hosts;                   /* the allowed ones, as words */
    GAsyncQueue *readers, *writer; /* of Ledger: a POST may have to wait, and a GET never does */
    Scorer *scorer;
    Cache *pages, *files;
    Dispatcher *dispatcher;
    GMutex drawing;
    int waiting_to_draw, waiting_to_write, connections; /* atomic */
    /* The jobs accepted from each address in this hour. */
    GMutex counting;
    GHashTable *accepted;
    gint64 hour_began;
} Server;

/* Serves until a signal asks it to stop. `announce` is given the URL once it listens. */
bool server_run(const Settings *settings, void (*announce)(void *context, const char *url),
                void *context, GError **error);
