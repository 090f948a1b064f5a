#include "exchange.h"

#include "support/text.h"

#include <microhttpd.h>
#include <stdio.h>
#include <string.h>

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

bool refuse(Exchange *exchange, unsigned status, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *raw = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_autofree char *message = text_printable(raw);
    if (exchange->from_browser)
        reply_bytes(exchange, status, HTML,
                    page_notice(&exchange->visit, exchange->path, MHD_get_reason_phrase_for(status),
                                message));
    else
        reply_json(exchange, status, json_pack("{ss}", "error", message));
    return false;
}

bool refuse_for_host(Exchange *exchange, const GError *error) {
    g_autofree char *message = text_printable(error->message);
    fprintf(stderr, "warning: %s\n", message);
    exchange->retry_seconds = WRITE_SECONDS;
    return refuse(exchange, MHD_HTTP_SERVICE_UNAVAILABLE,
                  "The arena has a problem of its own. Try again later.");
}
