/* Sends a request to a model's service, and retries after temporary failures. */
#pragma once

#include "support/error.h"
#include "support/json.h"

typedef struct {
    const char *url; /* the base, without /chat/completions */
    const char *key; /* may be empty */
    json_t *request;
    double seconds; /* for all attempts together */
} Service;

/* Returns the JSON to save as REPLY_FILE. The API key is removed from that JSON and from any error
 * message. */
json_t *service_ask(const Service *service, GError **error);
