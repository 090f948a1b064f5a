/* Finds and calls a request's handler, from the table in pages/routes.def. */
#pragma once

#include "handlers.h"

typedef struct {
    const char *method, *path; /* the path has no leading slash; a final `*` matches any suffix */
    Handler *handle;
    /* Used instead of `handle` by API routes, which reply with JSON even to a browser. */
    Reader *read;
    Needs needs;     /* the kind of ledger access that the handler needs */
    bool takes_code; /* the body may hold a bot's code, so it has a larger size limit */
    bool is_mcp;     /* an MCP route reports a bad body in its own format */
} Route;

/* Returns NULL for an HTTP method that the server does not support. */
const Route *route_find(const char *method, const char *path);
void route_answer(const Route *route, Exchange *exchange);
