/* What a stranger may ask for, by whatever protocol. Each request is checked and queued here, and
 * nothing is fetched, parsed or played. */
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

typedef struct {
    Server *server;
    Visit visit;
    const char *address; /* the client's, or for IPv6 its /64 */
    Refusal refusal;     /* set by a request that gives NULL */
} Visitor;

typedef struct {
    const char *answer, *name, *llm; /* the last two may be NULL */
    const char *const *against;      /* ids or names, ended by NULL */
    bool verbatim;
} TryRequest;

/* These two need the ledger that writes. The branch may be NULL. */
Job *request_submission(Visitor *visitor, const char *url, const char *branch);
Job *request_challenge(Visitor *visitor, ChallengeRequest challenge);
Try *request_try(Visitor *visitor, const TryRequest *request);

/* Logs the host's own trouble, and tells the visitor only that there is some. */
Refusal refusal_for_host(const GError *error);
Refusal refusal_of_large_try(void);
