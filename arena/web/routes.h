/* The answers to requests, by kind. */
#pragma once

#include "exchange.h"

bool path_is_api(const char *path);

bool path_is_try(const char *path);

/* False if the path is not under static/, which needs no ledger. */
bool answer_asset(Exchange *exchange);

void answer_get(Exchange *exchange);
void answer_api(Exchange *exchange, const char *path);
void answer_post(Exchange *exchange);

/* For a POST, which writes nothing to the ledger. */
void answer_try(Exchange *exchange);
void refuse_large_try(Exchange *exchange);
