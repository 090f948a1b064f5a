#include "ledger/jobs.h"

#include "ledger/query.h"

enum { ID_DIGITS = 16 };

json_t *ledger_find_job(Ledger *ledger, const char *id) {
    return rows_first(query_rows(ledger, "find_job", "s", id));
}

json_t *ledger_open_job_of(Ledger *ledger, const char *subject) {
    return rows_first(query_rows(ledger, "open_job_of", "s", subject));
}

json_t *ledger_open_jobs(Ledger *ledger) {
    return query_rows(ledger, "open_jobs", "");
}

int ledger_count_open_jobs(Ledger *ledger) {
    return (int)query_run(ledger, "count_open_jobs", "");
}

json_t *ledger_add_job(Ledger *ledger, const char *kind, const char *subject, const char *request) {
    g_autofree char *id = ledger_new_id(ID_DIGITS);
    query_run(ledger, "drop_old_jobs", "");
    query_run(ledger, "add_job", "ssss", id, kind, subject, request);
    return ledger_find_job(ledger, id);
}

bool ledger_update_job(Ledger *ledger, const char *id, JobUpdate update, GError **error) {
    ledger_begin(ledger);
    query_run(ledger, "update_job", "ssissssi", id, update.state, update.more_attempts, update.bot,
              update.match, update.error, update.warning, update.try_later);
    return ledger_commit(ledger, error);
}
