#include "exchange.h"

#include <microhttpd.h>
#include <stdio.h>
#include <string.h>

const char *request_header(const Exchange *exchange, const char *name) {
    return MHD_lookup_connection_value(exchange->connection, MHD_HEADER_KIND, name);
}

void reply_bytes(Exchange *exchange, unsigned status, const char *type, GBytes *body) {
    g_bytes_unref(exchange->body);
    exchange->status = status;
    exchange->type = type;
    exchange->body = body;
}

void reply_json(Exchange *exchange, unsigned status, json_t *value) {
    char *text = json_dumps(value, JSON_ENSURE_ASCII | JSON_REAL_PRECISION(15));
    reply_bytes(exchange, status, "application/json", g_bytes_new_take(text, strlen(text)));
    json_decref(value);
}

static const char *heading_for(unsigned status) {
    if (status == MHD_HTTP_NOT_FOUND || status == MHD_HTTP_GONE)
        return "Not found";
    if (status == MHD_HTTP_TOO_MANY_REQUESTS || status == MHD_HTTP_SERVICE_UNAVAILABLE)
        return "Not just now";
    return "That did not work";
}

bool refuse(Exchange *exchange, unsigned status, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *raw = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_autofree char *message = text_printable(raw);
    g_autofree char *as_asked =
        g_strconcat(exchange->path, exchange->ends_in_slash ? "/" : "", NULL);
    if (exchange->from_browser)
        reply_bytes(exchange, status, HTML,
                    page_notice(&exchange->visitor.visit, as_asked, heading_for(status), message));
    else
        reply_json(exchange, status, json_pack("{ss}", "error", message));
    return false;
}

void reply_refusal(Exchange *exchange, Refusal refusal) {
    static const unsigned statuses[] = {[REFUSAL_MALFORMED] = MHD_HTTP_BAD_REQUEST,
                                        [REFUSAL_FORBIDDEN] = MHD_HTTP_FORBIDDEN,
                                        [REFUSAL_UNKNOWN] = MHD_HTTP_NOT_FOUND,
                                        [REFUSAL_TOO_LARGE] = MHD_HTTP_CONTENT_TOO_LARGE,
                                        [REFUSAL_TOO_MANY] = MHD_HTTP_TOO_MANY_REQUESTS,
                                        [REFUSAL_BUSY] = MHD_HTTP_SERVICE_UNAVAILABLE};
    exchange->retry_seconds = refusal.retry_seconds;
    refuse(exchange, statuses[refusal.kind], "%s", refusal.message);
}
void refuse_as_large(Exchange *exchange, bool takes_code) {
    if (takes_code)
        reply_refusal(exchange, refusal_of_large_try());
    else
        refuse(exchange, MHD_HTTP_CONTENT_TOO_LARGE, "The body is over the limit of %d bytes.",
               MOST_BODY_BYTES);
}
