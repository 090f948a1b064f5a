/* What a query asks for, on a page or in the API. schema/openapi.yaml lists the fields. */
#pragma once

#include "ledger/matches.h"
#include "pages/visit.h"

/* The filter borrows from the visit. A bad value fails as FAILURE_USAGE. It is false with no error
 * if there is no such bot or model. */
bool filter_read(const Visit *visit, MatchFilter *filter, GError **error);

/* The same query, escaped for a link, without `before`. Empty if it filters nothing. */
char *filter_query(const Visit *visit);

/* Of SubmittedBot, by name: those not retired whose name, owner or model has each word of `q`. */
GPtrArray *filter_bots(const Visit *visit);
