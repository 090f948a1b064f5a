/* The queue of jobs that were requested through the web. */
#pragma once

#include "ledger/ledger.h"
#include "model/job.h"
#include "model/paste.h"

/* Returns the ledger that holds jobs of this kind. Tries have their own ledger: see ledger/tries.h.
 * Pass the result to ledger_begin and to the functions that list or count jobs. ledger_find_job and
 * ledger_update_job find the right ledger from the job's id. */
Ledger *ledger_of_kind(Ledger *ledger, JobKind kind);

/* These two return NULL if there is no such job. ledger_open_job_of does not find a submission that
 * has already registered its bot. */
Job *ledger_find_job(Ledger *ledger, const char *id);
Job *ledger_open_job_of(Ledger *ledger, const char *subject);

/* Returns an array of Job, oldest first. */
GPtrArray *ledger_open_jobs(Ledger *ledger);
int ledger_count_open_jobs(Ledger *ledger);

/* Adds a job with the kind, sender, subject and request of `wanted`. `paste` may be NULL. Call this
 * inside a transaction on the ledger that ledger_of_kind returns. */
Job *ledger_add_job(Ledger *ledger, const Job *wanted, const Paste *paste);

/* If a submission is being fetched or is in its trial, makes it start again afterwards, since the
 * author may have pushed a new commit in the meantime. Call this inside a transaction. */
void ledger_ask_again(Ledger *ledger, const char *id);

typedef struct {
    JobState state;
    int more_attempts;
    const char *bot_id, *match_id, *error, *warning; /* Each may be NULL. */
    bool try_later;
    /* The remaining fields mean the same as in Job. NULL or 0 leaves the stored value unchanged.
     * The exceptions are `rank`, `competitors`, and the result's rating, report and notice, which
     * are always overwritten. */
    const char *branch, *commit, *change;
    bool manifest_changed;
    gint64 source;
    int played, planned, rank, competitors;
    TryResult result;
} JobUpdate;

/* Updates a job in a transaction of its own. A job that is no longer open is left unchanged. */
bool ledger_update_job(Ledger *ledger, const char *id, JobUpdate update, GError **error);
/* Counts the jobs that were created at or before this time, and have started but not ended. */
int ledger_count_jobs_under_way(Ledger *ledger, gint64 before);
