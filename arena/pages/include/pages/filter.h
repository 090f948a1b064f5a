/* Reads the filters in the query of a page or an API request. schema/openapi.yaml lists the
 * fields. */
#pragma once

#include "ledger/matches.h"
#include "pages/visit.h"

/* The filter borrows from the visit. A bad value fails with FAILURE_USAGE. Returns false without
 * setting an error if the query names a bot, model or entrant that does not exist. */
bool filter_read(const Visit *visit, MatchFilter *filter, GError **error);

/* Returns the visit's query without `before`, escaped for use in a link. The string is empty if the
 * query has no filters. */
char *filter_query(const Visit *visit);

/* Returns an array of SubmittedBot, sorted by name, without retired bots. Each word of the query's
 * `q` must match the bot's name, owner, model, repository or id. */
GPtrArray *filter_bots(const Visit *visit);
