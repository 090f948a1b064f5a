/* The two requests of git's HTTP protocol, made with libcurl. libgit2's own client hides a
 * response's status and headers, which are needed to tell throttling from a private repository. */
#pragma once

#include "git.h"

#include <curl/curl.h>

typedef struct {
    Fetch *fetch;
    CURL *curl;
    char *url;      /* the repository's URL, after any redirect */
    GString *body;  /* the body of the latest response */
    bool too_large; /* the body exceeded MOST_BYTES */
} Http;

bool http_open(Http *http, Fetch *fetch, GError **error);

/* Both requests are retried a few times while the host is throttling or down. */
bool http_get_references(Http *http, GError **error);
bool http_post_wants(Http *http, const GString *wants, GError **error);

/* Requests the list of branches once, without the token. Returns false if the host refuses for any
 * reason. */
bool http_answers_anybody(Http *http);
