/* The web's queue. A job stays open until it is done or has failed, whatever becomes of the server.
 */
#pragma once

#include "ledger/ledger.h"
#include "ledger/row.h"

/* Each is NULL if there is none. The first also counts the jobs `ahead` of it. */
json_t *ledger_find_job(Ledger *ledger, const char *id);
json_t *ledger_open_job_of(Ledger *ledger, const char *subject);

/* Oldest first, each with the `cost_us` of its slowest bot. */
json_t *ledger_open_jobs(Ledger *ledger);

int ledger_count_open_jobs(Ledger *ledger);

/* Belongs inside a transaction. */
json_t *ledger_add_job(Ledger *ledger, const char *kind, const char *subject, const char *request);

typedef struct {
    const char *state;
    int more_attempts;
    const char *bot, *match, *error, *warning; /* or NULL */
    bool try_later;
} JobUpdate;

/* A transaction by itself. */
bool ledger_update_job(Ledger *ledger, const char *id, JobUpdate update, GError **error);
