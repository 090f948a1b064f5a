/* What the POSTs share: reading the fields of a form or a JSON body, and answering with a job. */
#pragma once

#include "exchange.h"

/* Each is NULL or false for one that is missing, null, or of another type. */
const json_t *given(const Exchange *exchange, const char *name);
const char *given_text(const Exchange *exchange, const char *name);
bool given_truth(const Exchange *exchange, const char *name);

/* Refuses a field that is not among the names. Unless `strict`, only one that seems mistyped. */
bool check_fields(Exchange *exchange, const char *const *names, bool strict);

/* Refuses any of the first `count` that is there, and is no text. */
bool check_texts(Exchange *exchange, const char *const *names, int count);

/* If the request has `wait`, it first waits for the job. It takes over the object, whose members
 * only this reply has. */
void reply_with_job(Exchange *exchange, const JobOutcome *queued, json_t *extras);
