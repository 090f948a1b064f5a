/* One HTTP request and its reply, as the handlers see them. */
#pragma once

#include "requests.h"

#define HTML "text/html; charset=utf-8"

typedef struct {
    Visitor visitor;
    const char *path; /* without a leading or trailing slash */
    bool ends_in_slash;
    bool from_browser; /* if true, the reply is an HTML page instead of JSON */
    gsize body_size;
    struct MHD_Connection *connection;
    /* The reply. */
    bool is_open_to_all_sites; /* true for an MCP request to the arena's public address */
    const char *allowed;       /* the Allow header of a 405; NULL for the default methods */
    unsigned status;
    const char *type;
    GBytes *body;
    char *location;
    char disposition[128]; /* the Content-Disposition header, for a file */
    /* The Cache-Control and Content-Security-Policy headers. NULL selects the default. */
    const char *caching, *policy;
    int retry_seconds;
} Exchange;

/* Returns NULL if the request has no header of that name. */
const char *request_header(const Exchange *exchange, const char *name);

void reply_bytes(Exchange *exchange, unsigned status, const char *type, GBytes *body);

/* Takes ownership of `value`. */
void reply_json(Exchange *exchange, unsigned status, json_t *value);

/* Replies with an error message. Always returns false, to allow `return refuse(...)`. */
bool refuse(Exchange *exchange, unsigned status, const char *format, ...) G_GNUC_PRINTF(3, 4);

void reply_refusal(Exchange *exchange, Refusal refusal);
void refuse_as_large(Exchange *exchange, bool takes_code);
