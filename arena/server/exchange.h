/* One request and its reply, apart from the HTTP library. */
#pragma once

#include "requests.h"

#define HTML "text/html; charset=utf-8"

typedef struct {
    Visitor visitor;
    const char *path; /* without its first slash, or any last one */
    bool ends_in_slash;
    bool from_browser; /* it is answered with pages, and otherwise with JSON */
    gsize body_size;
    struct MHD_Connection *connection;
    /* The reply. */
    const char *allowed; /* the methods, for a 405; NULL for the usual ones */
    unsigned status;
    const char *type;
    GBytes *body;
    char *location;
    char disposition[128];        /* for a file: its name, and whether to save it */
    const char *caching, *policy; /* headers; NULL for the usual ones */
    int retry_seconds;
} Exchange;

/* NULL if the request has none of that name. */
const char *request_header(const Exchange *exchange, const char *name);

void reply_bytes(Exchange *exchange, unsigned status, const char *type, GBytes *body);

/* Takes over the value. */
void reply_json(Exchange *exchange, unsigned status, json_t *value);

/* Is false, for `return refuse(...)`. */
bool refuse(Exchange *exchange, unsigned status, const char *format, ...) G_GNUC_PRINTF(3, 4);

void reply_refusal(Exchange *exchange, Refusal refusal);
void refuse_as_large(Exchange *exchange, bool takes_code);
