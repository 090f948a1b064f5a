/* One request and its reply, apart from the HTTP library. */
#pragma once

#include "server.h"

#define HTML "text/html; charset=utf-8"

typedef struct {
    Server *server;
    Visit visit;
    guint64 edition;
    const char *path; /* without its first slash, or any last one */
    bool ends_in_slash;
    const char *address; /* the client's, or for IPv6 its /64 */
    bool from_browser;   /* it is answered with pages, and otherwise with JSON */
    /* The reply. */
    unsigned status;
    const char *type;
    GBytes *body;
    char *location;
    char disposition[128]; /* for a file: its name, and whether to save it */
    bool lasting;
    int retry_seconds;
} Exchange;

void reply_bytes(Exchange *exchange, unsigned status, const char *type, GBytes *body);

/* Takes over the value. */
void reply_json(Exchange *exchange, unsigned status, json_t *value);

/* Is false, for `return refuse(...)`. */
bool refuse(Exchange *exchange, unsigned status, const char *format, ...) G_GNUC_PRINTF(3, 4);

/* Refuses a field that is not among the names, which end with NULL. Unless `strict`, it refuses
 * only one that seems to be a name mistyped. */
bool check_fields(Exchange *exchange, const char *const *names, bool strict);

/* Counts the request against its address, or refuses it. `what` is the plural of what is counted.
 */
bool take_share(Exchange *exchange, Allowance *allowance, int most, const char *what);

/* Is false. */
bool refuse_as_full(Exchange *exchange);

/* Answers a POST with the job that it has made, and takes over that value. */
void reply_with_job(Exchange *exchange, const char *id, json_t *job);

/* Logs the host's own trouble, and tells the client only that there is some. */
bool refuse_for_host(Exchange *exchange, const GError *error);
