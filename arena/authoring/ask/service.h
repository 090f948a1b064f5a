/* Sends a request to a model's service, and waits out the service's passing troubles. */
#pragma once

#include "support/error.h"
#include "support/json.h"

typedef struct {
    const char *url; /* the base, without /chat/completions */
    const char *key; /* may be empty */
    json_t *request;
    double seconds; /* for all attempts together */
} Service;

/* Returns the content of REPLY_FILE. Neither that nor an error contains the key. */
json_t *service_ask(const Service *service, GError **error);
