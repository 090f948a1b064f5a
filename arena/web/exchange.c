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
                    page_notice(&exchange->visit, as_asked, heading_for(status), message));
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

bool check_fields(Exchange *exchange, const char *const *names, bool strict) {
    const char *name;
    json_t *value;
    json_object_foreach((json_t *)exchange->visit.fields, name, value) {
        if (g_strv_contains(names, name))
            continue;
        g_autofree char *shown = text_line(name, 40), *all = g_strjoinv(", ", (char **)names);
        if (strict || text_nearest(shown, names, (int)g_strv_length((char **)names)))
            return refuse(exchange, MHD_HTTP_BAD_REQUEST,
                          "There is no field '%s' here. The fields are %s.", shown, all);
    }
    return true;
}

bool take_share(Exchange *exchange, Allowance *allowance, int most, const char *what) {
    exchange->retry_seconds = allowance_take(allowance, exchange->address);
    int minutes = MIN((exchange->retry_seconds + 59) / 60, 60);
    return minutes == 0 ||
           refuse(exchange, MHD_HTTP_TOO_MANY_REQUESTS,
                  "Your address has had its %d %s for this hour. Try again in %d minute%s.", most,
                  what, minutes, plural(minutes));
}

bool refuse_as_full(Exchange *exchange) {
    exchange->retry_seconds = 60;
    return refuse(exchange, MHD_HTTP_SERVICE_UNAVAILABLE,
                  "The queue is full. Try again in a minute.");
}

void reply_with_job(Exchange *exchange, const char *id, json_t *job) {
    exchange->location = g_strconcat(
        exchange->from_browser ? "jobs/" : "/api/jobs/", id,
        exchange->from_browser && visit_field(&exchange->visit, "watch") ? "?watch=1" : "", NULL);
    reply_json(exchange, exchange->from_browser ? MHD_HTTP_SEE_OTHER : MHD_HTTP_ACCEPTED, job);
}
