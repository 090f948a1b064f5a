#include "routes.h"

#include <microhttpd.h>

static json_t *get_nothing(Exchange *exchange, const char *id) {
    return NULL;
}

static void post_nothing(Exchange *exchange, const char *id) {
    refuse(exchange, MHD_HTTP_NOT_FOUND, "Only /bots, /matches, /try, /mine and /mcp take a POST.");
}

static const Route ROUTES[] = {
#define PAGE(...)
#define GET(pattern, ...) {.method = "GET", .path = (pattern), __VA_ARGS__},
#define OPTIONS(pattern, ...) {.method = "OPTIONS", .path = (pattern), __VA_ARGS__},
#define POST(pattern, ...) {.method = "POST", .path = (pattern), __VA_ARGS__},
#include "pages/routes.def"
};

const Route *route_find(const char *method, const char *path) {
    for (const Route *route = ROUTES; route < ROUTES + G_N_ELEMENTS(ROUTES); route++) {
        size_t fixed = strcspn(route->path, "*");
        if (g_str_equal(route->method, g_str_equal(method, "HEAD") ? "GET" : method) &&
            strncmp(route->path, path, fixed + !route->path[fixed]) == 0)
            return route;
    }
    return NULL;
}

static void call(const Route *route, Exchange *exchange) {
    const char *id = exchange->path + strcspn(route->path, "*");
    json_t *value = route->read ? route->read(exchange, id) : NULL;
    if (route->handle)
        route->handle(exchange, id);
    else if (value)
        reply_json(exchange, MHD_HTTP_OK, value);
    else if (!exchange->status)
        refuse(exchange, MHD_HTTP_NOT_FOUND, "there is nothing here, or it was retired");
}

void route_answer(const Route *route, Exchange *exchange) {
    Visitor *visitor = &exchange->visitor;
    exchange->from_browser &= !route->read;
    bool borrowed = visitor_borrow(visitor, route->needs);
    if (borrowed)
        call(route, exchange);
    if (!borrowed || !visitor_return(visitor))
        reply_refusal(exchange, visitor->refusal);
}
