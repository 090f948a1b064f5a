/* Reads the filters in the query of a page or an API request. schema/openapi.yaml lists the
 * fields. */
#pragma once

#include "ledger/matches.h"
#include "pages/visit.h"

/* Fills `filter` from the query, borrowing the visit's strings. A bad value fails with
 * FAILURE_USAGE. Returns false without setting an error if the query names a bot, model or entrant
 * that does not exist. */
bool filter_read(const Visit *visit, MatchFilter *filter, GError **error);

/* Returns the query's filters as an escaped query string for a link, or "" if there are none. The
 * paging field `before` is left out. */
char *filter_query(const Visit *visit);

/* Searches the bots that are not retired, and returns an array of SubmittedBot sorted by name. A
 * bot is included if each word of the query's `q` matches its name, owner, model, repository or
 * id. */
GPtrArray *filter_bots(const Visit *visit);
