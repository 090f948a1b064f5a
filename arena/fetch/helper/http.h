/* The two requests of git's HTTP protocol, through libcurl. libgit2's own client hides an answer's
 * status and headers, without which throttling cannot be told from a private repository. */
#pragma once

#include "git.h"

#include <curl/curl.h>

typedef struct {
    Fetch *fetch;
    CURL *curl;
    char *url;      /* the repository's, after any redirect */
    GString *body;  /* of the latest answer */
    bool too_large; /* it passed MOST_BYTES */
} Http;

bool http_open(Http *http, Fetch *fetch, GError **error);

/* Both try again a few times while the host is throttling or down. */
bool http_get_references(Http *http, GError **error);
bool http_post_wants(Http *http, const GString *wants, GError **error);

/* Asks once for the branches without the token. False if the host refuses, for whatever reason. */
bool http_answers_anybody(Http *http);
