/* Whoever asks something of the server, by whatever protocol, and why they may be refused. */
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
    const char *address;    /* what its limits are counted under: see addresses.h */
    const char *entry_code; /* that it gave; or NULL */
    Refusal refusal;        /* set by a request that gives NULL or false */
    guint64 edition;        /* of its board */
    Needs holds;
} Visitor;

/* Is false, for `return turn_away(...)`. */
bool turn_away(Visitor *visitor, RefusalKind kind, int retry_seconds, const char *format, ...)
    G_GNUC_PRINTF(4, 5);

/* Logs the host's own trouble, and tells the visitor only that there is some. */
Refusal refusal_for_host(const GError *error);

/* Gives its visit a ledger and a board, which others wait for until they are returned. That fails
 * if any read did, so whatever was made of such a read, such as "not found", must be dropped. */
bool visitor_borrow(Visitor *visitor, Needs needs);
bool visitor_return(Visitor *visitor);

/* Returns what it holds, waits for that job to end, for WAIT_SECONDS at most, and borrows a reader.
 */
bool visitor_await(Visitor *visitor, const char *job_id);
