/* The route handlers. `id` is the part of the path that matched the `*` in the route. */
#pragma once

#include "exchange.h"

typedef void Handler(Exchange *exchange, const char *id);
Handler get_page, get_file, get_asset, get_robots, get_openapi, get_for_models;
Handler post_bot, post_match, post_try, post_mine, post_mcp, allow_mcp, refuse_mcp;

/* Called by post_bot when the body has the field `code` or `key`. */
void post_paste(Exchange *exchange);

/* A Reader returns the reply's JSON, or NULL if nothing was found or it refused the request. */
typedef json_t *Reader(Exchange *exchange, const char *id);
Reader get_leaderboard, get_bots, get_bot, get_matches, get_match, get_events, get_event, get_job,
    get_health, get_connector;
