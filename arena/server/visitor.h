/* A Visitor is the client of one request, over HTTP or MCP. A Refusal says why the request was
 * refused. */
#pragma once

#include "server.h"

typedef enum {
    REFUSAL_NONE,
    REFUSAL_MALFORMED,
    REFUSAL_FORBIDDEN,
    REFUSAL_UNKNOWN,
    REFUSAL_TOO_LARGE,
    REFUSAL_TOO_MANY,
    REFUSAL_BUSY,
} RefusalKind;

typedef struct {
    RefusalKind kind;
    int retry_seconds;
    char message[600];
} Refusal;

typedef enum { NEEDS_NOTHING, NEEDS_READER, NEEDS_WRITER } Needs;

typedef struct {
    Server *server;
    Visit visit;
    const char *address;    /* the hashed address for rate limits: see addresses.h */
    const char *entry_code; /* the entry code that the visitor gave; may be NULL */
    Refusal refusal;        /* set when a request function returns NULL or false */
    guint64 edition;        /* the edition of visit.board: see board_cache_get */
    Needs holds;
} Visitor;

/* Sets the visitor's refusal. Always returns false, to allow `return turn_away(...)`. */
bool turn_away(Visitor *visitor, RefusalKind kind, int retry_seconds, const char *format, ...)
    G_GNUC_PRINTF(4, 5);

/* Logs a server-side error, and returns a refusal that hides the details from the visitor. */
Refusal refusal_for_host(const GError *error);

/* visitor_borrow gives the visitor's Visit a board and a ledger connection. The connection comes
 * from a shared pool, so other requests may be waiting for it. visitor_return releases both, and
 * fails if any ledger read failed in between. The caller must then discard whatever it concluded
 * from its reads, such as "not found". */
bool visitor_borrow(Visitor *visitor, Needs needs);
bool visitor_return(Visitor *visitor);

/* Releases the visitor's ledger and board, waits up to WAIT_SECONDS for the job to end, and then
 * borrows a reader ledger. */
bool visitor_await(Visitor *visitor, const char *job_id);
