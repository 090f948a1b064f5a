#include "routes.h"

#include <microhttpd.h>

static json_t *get_nothing(Exchange *exchange, const char *id) {
    return NULL;
}

static void post_nothing(Exchange *exchange, const char *id) {
    refuse(exchange, MHD_HTTP_NOT_FOUND, "Only /bots, /matches and /try take a POST.");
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
    {"GET", "api/*", .read = get_nothing, NEEDS_NOTHING},
    {"GET", "*", get_page, .needs = NEEDS_READER},
    {"POST", "bots", post_bot, .needs = NEEDS_WRITER},
    {"POST", "api/bots", post_bot, .needs = NEEDS_WRITER},
    {"POST", "matches", post_match, .needs = NEEDS_WRITER},
    {"POST", "api/matches", post_match, .needs = NEEDS_WRITER},
    {"POST", "try", post_try, .needs = NEEDS_READER, .takes_code = true},
    {"POST", "api/try", post_try, .needs = NEEDS_READER, .takes_code = true},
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

/* Whatever a handler made of a failed read, such as "not found", is replaced. */
static void call_with(const Route *route, Exchange *exchange, Ledger *ledger) {
    Visit *visit = &exchange->visitor.visit;
    g_autoptr(GError) error = NULL;
    g_autoptr(Board) board =
        board_cache_get(exchange->visitor.server->boards, &exchange->edition, &error);
    visit->board = board;
    visit->ledger = ledger;
    if (board)
        call(route, exchange);
    if (!board || !ledger_ok(ledger, &error))
        reply_refusal(exchange, refusal_for_host(error));
    visit->board = NULL;
}

/* Another process may hold the ledger for any time. Only so many connections wait for it. */
static void call_as_writer(const Route *route, Exchange *exchange) {
    enum { MOST_WAITING = 32 };
    Server *server = exchange->visitor.server;
    Ledger *ledger =
        g_atomic_int_add(&server->waiting_to_write, 1) < MOST_WAITING
            ? g_async_queue_timeout_pop(server->writer, (guint64)WRITE_SECONDS * G_USEC_PER_SEC)
            : NULL;
    if (ledger) {
        call_with(route, exchange, ledger);
        g_async_queue_push(server->writer, ledger);
    } else {
        reply_refusal(exchange, (Refusal){REFUSAL_BUSY, WRITE_SECONDS,
                                          "The arena is busy. Try again in a moment."});
    }
    g_atomic_int_add(&server->waiting_to_write, -1);
}

void route_answer(const Route *route, Exchange *exchange) {
    GAsyncQueue *readers = exchange->visitor.server->readers;
    exchange->from_browser &= !route->read;
    if (route->needs == NEEDS_WRITER) {
        call_as_writer(route, exchange);
    } else if (route->needs == NEEDS_READER) {
        Ledger *ledger = g_async_queue_pop(readers);
        call_with(route, exchange, ledger);
        g_async_queue_push_front(readers, ledger); /* the warmest is used again */
    } else {
        call(route, exchange);
    }
}
