/* The web's queue. */
#pragma once

#include "ledger/ledger.h"
#include "model/job.h"

/* Each is NULL if there is none. */
Job *ledger_find_job(Ledger *ledger, const char *id);
Job *ledger_open_job_of(Ledger *ledger, const char *subject);

/* Of Job, oldest first. */
GPtrArray *ledger_open_jobs(Ledger *ledger);
int ledger_count_open_jobs(Ledger *ledger);

/* Takes the kind, subject and request from `wanted`. Belongs inside a transaction. */
Job *ledger_add_job(Ledger *ledger, const Job *wanted);

typedef struct {
    JobState state;
    int more_attempts;
    const char *bot_id, *match_id, *error, *warning; /* or NULL */
    bool try_later;
} JobUpdate;

/* A transaction by itself. A job that is no longer open stays as it is. */
bool ledger_update_job(Ledger *ledger, const char *id, JobUpdate update, GError **error);
