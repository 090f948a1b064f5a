/* Finds and calls a request's handler, from the table in pages/routes.def. */
#pragma once

#include "handlers.h"

typedef struct {
    const char *method, *path; /* without its first slash; a final star stands for any rest */
    Handler *handle;
    Reader *read;    /* instead, for the API, which answers a browser with JSON too */
    Needs needs;     /* of the ledger */
    bool takes_code; /* and so a larger body */
    bool is_mcp;     /* which has its own words for a bad body */
} Route;

/* NULL for a method that the server does not take. */
const Route *route_find(const char *method, const char *path);
void route_answer(const Route *route, Exchange *exchange);
