/* The web's queue. */
#pragma once

#include "ledger/ledger.h"
#include "model/job.h"
#include "model/paste.h"

/* The ledger that holds jobs of this kind: for tries, the one of ledger/tries.h. Give it to the
 * functions that list or count jobs, and to ledger_begin. Those that take an id find it themselves.
 */
Ledger *ledger_of_kind(Ledger *ledger, JobKind kind);

/* Each is NULL if there is none. A submission that has its bot is no longer found by its subject.
 */
Job *ledger_find_job(Ledger *ledger, const char *id);
Job *ledger_open_job_of(Ledger *ledger, const char *subject);

/* Of Job, oldest first. */
GPtrArray *ledger_open_jobs(Ledger *ledger);
int ledger_count_open_jobs(Ledger *ledger);

/* Takes the kind, sender, subject and request from `wanted`. The paste may be NULL. Call this
 * inside a transaction of ledger_of_kind. */
Job *ledger_add_job(Ledger *ledger, const Job *wanted, const Paste *paste);

/* Has a submission that is in the middle of its fetch or trial do those once more, since there may
 * have been a push. Belongs inside a transaction. */
void ledger_ask_again(Ledger *ledger, const char *id);

typedef struct {
    JobState state;
    int more_attempts;
    const char *bot_id, *match_id, *error, *warning; /* or NULL */
    bool try_later;
    /* These are as in a Job. If they are NULL or 0, they stay as they were. */
    const char *branch, *commit, *change;
    bool manifest_changed;
    gint64 source;
    int played, planned, rank, competitors;
    TryResult result;
} JobUpdate;

/* A transaction by itself. A job that is no longer open stays as it is. */
bool ledger_update_job(Ledger *ledger, const char *id, JobUpdate update, GError **error);
/* Those that were asked for by this time, and have begun and not ended. */
int ledger_count_jobs_under_way(Ledger *ledger, gint64 before);
