/* What the server's threads share. */
#pragma once

#include "board_cache.h"
#include "cache.h"
#include "eraser.h"
#include "pages/pages.h"
#include "rate_limit.h"
#include "server/settings.h"

enum { MOST_BODY_BYTES = 4096, MOST_CONNECTIONS = 256, IDLE_SECONDS = 15, WRITE_SECONDS = 5 };

/* For a job, before the reply. Chat products give a tool's call about a minute. */
enum { WAIT_SECONDS = 38 };

/* A form may spell each byte with three. */
enum { MOST_TRY_BODY_BYTES = 4 * TRY_MOST_BYTES };

typedef struct Dispatcher Dispatcher;

typedef struct {
    const ServerSettings *settings;
    char *hosts;                   /* the allowed ones, as words */
    GAsyncQueue *readers, *writer; /* of Ledger: a POST may have to wait, and a GET never does */
    BoardCache *boards;
    Cache *pages, *files;
    RateLimit *hourly, *daily;
    Past *past;
    const char *secret; /* the ledger's */
    Eraser *eraser;
    Dispatcher *dispatcher;
    GMutex drawing;
    int waiting_to_draw, waiting_to_write, awaiting, connections; /* atomic */
    int is_locked_out; /* atomic: the ledger has been locked for longer than a POST waits */
} Server;
