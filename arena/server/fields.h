/* Shared by the POST handlers: reads the fields of a form or JSON body, and replies with a job. */
#pragma once

#include "exchange.h"

/* These return NULL or false if the field is missing, is null or has the wrong type. */
const json_t *given(const Exchange *exchange, const char *name);
const char *given_text(const Exchange *exchange, const char *name);
bool given_truth(const Exchange *exchange, const char *name);

/* Refuses the request if it has a field that is not in `names`. Without `strict`, an unknown field
 * is refused only if it looks like a misspelling of one of the names. */
bool check_fields(Exchange *exchange, const char *const *names, bool strict);

/* Refuses the request if any of the first `count` named fields is present and is not a string. */
bool check_texts(Exchange *exchange, const char *const *names, int count);

/* Replies with the job, after waiting for it if the request has the field `wait`. Takes ownership
 * of `extras`, a JSON object whose members are added to this reply only. */
void reply_with_job(Exchange *exchange, const JobOutcome *queued, json_t *extras);
