#include "ledger/jobs.h"

#include "ledger/pastes.h"
#include "ledger/tries.h"
#include "sql.h"

enum { ID_DIGITS = 16 };

static const Column COLUMNS[] = {
    COLUMN(Job, id),
    WORD_COLUMN(Job, kind, "kind", JOB_KIND_NAMES),
    COLUMN(Job, subject),
    COLUMN(Job, sender),
    WORD_COLUMN(Job, state, "state", JOB_STATE_NAMES),
    COLUMN(Job, attempts),
    COLUMN(Job, created_at),
    COLUMN_AS(Job, bot_id, "bot"),
    COLUMN_AS(Job, match_id, "match"),
    COLUMN(Job, error),
    COLUMN(Job, warning),
    COLUMN(Job, try_later),
    COLUMN_AS(Job, submission.url, "url"),
    COLUMN_AS(Job, submission.owner, "owner"),
    COLUMN_AS(Job, submission.tail, "tail"),
    COLUMN_AS(Job, submission.tail_names_file, "tail_names_file"),
    COLUMN_AS(Job, submission.branch, "branch"),
    COLUMN_AS(Job, challenge.bot_ids[0], "a"),
    COLUMN_AS(Job, challenge.bot_ids[1], "b"),
    COLUMN_AS(Job, challenge.seed, "seed"),
    COLUMN_AS(Job, try.against, "against"),
    COLUMN_AS(Job, try.verbatim, "verbatim"),
    COLUMN_AS(Job, result.has_code, "has_code"),
    COLUMN_AS(Job, result.findings, "findings"),
    COLUMN_AS(Job, result.rating, "rating"),
    COLUMN_AS(Job, result.report, "report"),
    COLUMN_AS(Job, result.notice, "notice"),
    COLUMN_AS(Job, submission.repository, "repository"),
    COLUMN_AS(Job, branch, "fetched_branch"),
    COLUMN_AS(Job, commit, "commit_id"),
    COLUMN(Job, change),
    COLUMN(Job, manifest_changed),
    COLUMN(Job, source),
    COLUMN(Job, played),
    COLUMN(Job, planned),
    COLUMN(Job, rank),
    COLUMN(Job, competitors),
    COLUMN(Job, ahead),
    COLUMN(Job, cost_us),
    {0},
};
static const RowType JOB = {
    .columns = COLUMNS, .size = sizeof(Job), .free = (GDestroyNotify)job_free};

Ledger *ledger_of_kind(Ledger *ledger, JobKind kind) {
    return kind == JOB_TRY ? ledger_tries(ledger) : ledger;
}

static Ledger *ledger_of_id(Ledger *ledger, const char *id) {
    return is_try_id(id) && ledger_has_tries(ledger) ? ledger_tries(ledger) : ledger;
}

Job *ledger_find_job(Ledger *ledger, const char *id) {
    return sql_first(ledger_of_id(ledger, id), &JOB,
                     SQL("find_job", BIND(id, id), BIND(at_once, TRIES_OF_A_SENDER)));
}

Job *ledger_open_job_of(Ledger *ledger, const char *subject) {
    g_autoptr(GPtrArray) ids = sql_texts(ledger, SQL("open_job_of", BIND(subject, subject)));
    return ids->len > 0 ? ledger_find_job(ledger, ids->pdata[0]) : NULL;
}

GPtrArray *ledger_open_jobs(Ledger *ledger) {
    return sql_list(ledger, &JOB, SQL("open_jobs"));
}

int ledger_count_open_jobs(Ledger *ledger) {
    return (int)sql_run(ledger, SQL("count_open_jobs"));
}

Job *ledger_add_job(Ledger *ledger, const Job *wanted, const Paste *paste) {
    Job job = *wanted;
    g_autofree char *id = job.id = ledger_new_id(job.kind == JOB_TRY ? TRY_ID_DIGITS : ID_DIGITS);
    Ledger *store = ledger_of_kind(ledger, job.kind);
    sql_run(store, SQL("drop_old_jobs"));
    sql_store(store, "add_job", COLUMNS, &job);
    if (paste)
        ledger_add_paste(store, id, paste);
    return ledger_find_job(ledger, id);
}

void ledger_ask_again(Ledger *ledger, const char *id) {
    sql_run(ledger, SQL("ask_again", BIND(id, id)));
}

bool ledger_update_job(Ledger *ledger, const char *id, JobUpdate update, GError **error) {
    ledger = ledger_of_id(ledger, id);
    ledger_begin(ledger);
    sql_run(ledger,
            SQL("update_job", BIND(id, id), BIND(state, JOB_STATE_NAMES[update.state]),
                BIND(more_attempts, update.more_attempts), BIND(bot, update.bot_id),
                BIND(match, update.match_id), BIND(error, update.error),
                BIND(warning, update.warning), BIND(try_later, update.try_later),
                BIND(branch, update.branch), BIND(commit, update.commit),
                BIND(change, update.change), BIND(manifest_changed, update.manifest_changed),
                BIND(source, update.source), BIND(played, update.played),
                BIND(planned, update.planned), BIND(rank, update.rank),
                BIND(competitors, update.competitors), BIND(has_code, update.result.has_code),
                BIND(findings, update.result.findings), BIND(rating, update.result.rating),
                BIND(report, update.result.report), BIND(notice, update.result.notice)));
    sql_run(ledger, SQL("fetch_again", BIND(id, id)));
    sql_run(ledger, SQL("drop_spent_paste", BIND(id, id)));
    return ledger_commit(ledger, error);
}

int ledger_count_jobs_under_way(Ledger *ledger, gint64 before) {
    return (int)sql_run(ledger, SQL("count_jobs_under_way", BIND(before, before)));
}
