#include "routes.h"

#include <microhttpd.h>

static json_t *get_nothing(Exchange *exchange, const char *id) {
    return NULL;
}

static void post_nothing(Exchange *exchange, const char *id) {
    refuse(exchange, MHD_HTTP_NOT_FOUND, "Only /bots, /matches, /try, /mine and /mcp take a POST.");
}

/* The first that fits is taken. The pages, which a static site has too, are listed in pages.c. */
static const Route ROUTES[] = {
    {"GET", "static/*", get_asset, .needs = NEEDS_NOTHING},
    {"GET", "robots.txt", get_robots, .needs = NEEDS_NOTHING},
    {"GET", "openapi.yaml", get_openapi, .needs = NEEDS_NOTHING},
    {"GET", "llms.txt", get_for_models, .needs = NEEDS_READER},
    {"GET", "files/*", get_file, .needs = NEEDS_READER},
    {"GET", "healthz", .read = get_health, NEEDS_READER},
    {"GET", "api/healthz", .read = get_health, NEEDS_READER},
    {"GET", "api/leaderboard", .read = get_leaderboard, NEEDS_READER},
    {"GET", "api/bots", .read = get_bots, NEEDS_READER},
    {"GET", "api/bots/*", .read = get_bot, NEEDS_READER},
    {"GET", "api/matches", .read = get_matches, NEEDS_READER},
    {"GET", "api/matches/*", .read = get_match, NEEDS_READER},
    {"GET", "api/events", .read = get_events, NEEDS_READER},
    {"GET", "api/events/*", .read = get_event, NEEDS_READER},
    {"GET", "api/jobs/*", .read = get_job, NEEDS_READER},
    {"GET", "api/connector", .read = get_connector, NEEDS_NOTHING},
    {"GET", "mcp", refuse_mcp, .needs = NEEDS_NOTHING},
    {"GET", "mcp/*", refuse_mcp, .needs = NEEDS_NOTHING},
    {"GET", "api/*", .read = get_nothing, NEEDS_NOTHING},
    {"GET", "*", get_page, .needs = NEEDS_READER},
    {"POST", "bots", post_bot, .needs = NEEDS_WRITER, .takes_code = true},
    {"POST", "api/bots", post_bot, .needs = NEEDS_WRITER, .takes_code = true},
    {"POST", "matches", post_match, .needs = NEEDS_WRITER},
    {"POST", "api/matches", post_match, .needs = NEEDS_WRITER},
    {"POST", "try", post_try, .needs = NEEDS_READER, .takes_code = true},
    {"POST", "api/try", post_try, .needs = NEEDS_READER, .takes_code = true},
    {"POST", "mine", post_mine, .needs = NEEDS_WRITER},
    {"POST", "mcp", post_mcp, .needs = NEEDS_NOTHING, .takes_code = true, .is_mcp = true},
    {"POST", "mcp/*", post_mcp, .needs = NEEDS_NOTHING, .takes_code = true, .is_mcp = true},
    {"POST", "*", post_nothing, .needs = NEEDS_NOTHING},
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
