/* What the server's threads share. */
#pragma once

#include "board_cache.h"
#include "cache.h"
#include "eraser.h"
#include "pages/pages.h"
#include "rate_limit.h"
#include "server/settings.h"

enum { MOST_BODY_BYTES = 4096, MOST_CONNECTIONS = 256, IDLE_SECONDS = 15, WRITE_SECONDS = 5 };

/* The longest that a reply waits for its job to end. Chat products give a tool call about a
 * minute. */
enum { WAIT_SECONDS = 38 };

/* The size limit of a body that holds code. It allows for form encoding, which can expand each byte
 * to three (%XX), and for the other fields. */
enum { MOST_TRY_BODY_BYTES = 4 * TRY_MOST_BYTES };

typedef struct Dispatcher Dispatcher;

typedef struct {
    const ServerSettings *settings;
    char *hosts; /* the allowed git hosts, comma-separated, for messages */
    /* Pools of Ledger connections. They are separate so that a GET never waits behind a POST. */
    GAsyncQueue *readers, *writer;
    BoardCache *boards;
    Cache *pages, *files;
    RateLimit *hourly, *daily;
    Past *past;
    const char *secret; /* from ledger_secret */
    Eraser *eraser;
    Dispatcher *dispatcher;
    GMutex drawing;
    int waiting_to_draw, waiting_to_write, awaiting, connections; /* atomic */
    int is_locked_out; /* atomic: the ledger has been locked for longer than a POST waits */
} Server;
