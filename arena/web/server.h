/* What the server's threads share. */
#pragma once

#include "board_cache.h"
#include "cache.h"
#include "pages/pages.h"
#include "web/settings.h"

enum { MOST_BODY_BYTES = 4096, MOST_CONNECTIONS = 256, IDLE_SECONDS = 15, WRITE_SECONDS = 5 };

typedef struct Dispatcher Dispatcher;

typedef struct {
    const Settings *settings;
    char *hosts;                   /* the allowed ones, as words */
    GAsyncQueue *readers, *writer; /* of Ledger: a POST may have to wait, and a GET never does */
    BoardCache *boards;
    Cache *pages, *files;
    Dispatcher *dispatcher;
    GMutex drawing;
    int waiting_to_draw, waiting_to_write, connections; /* atomic */
    /* The jobs accepted from each address in this hour. */
    GMutex counting;
    GHashTable *accepted;
    gint64 hour_began;
} Server;
