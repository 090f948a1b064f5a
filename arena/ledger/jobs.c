#include "ledger/jobs.h"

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
static const RowType JOB = {COLUMNS, sizeof(Job), (GDestroyNotify)job_free};

Job *ledger_find_job(Ledger *ledger, const char *id) {
    return sql_first(ledger, &JOB, SQL("find_job", BIND(id, id)));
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

Job *ledger_add_job(Ledger *ledger, const Job *wanted) {
    g_autofree char *id = ledger_new_id(ID_DIGITS);
    const SubmitRequest *submission = &wanted->submission;
    const ChallengeRequest *challenge = &wanted->challenge;
    sql_run(ledger, SQL("drop_old_jobs"));
    if (wanted->kind == JOB_SUBMIT)
        sql_run(ledger, SQL("add_submission", BIND(id, id), BIND(subject, wanted->subject),
                            BIND(sender, wanted->sender), BIND(url, submission->url),
                            BIND(owner, submission->owner), BIND(tail, submission->tail),
                            BIND(tail_names_file, submission->tail_names_file),
                            BIND(branch, submission->branch)));
    else
        sql_run(ledger, SQL("add_challenge", BIND(id, id), BIND(subject, wanted->subject),
                            BIND(a, challenge->bot_ids[0]), BIND(b, challenge->bot_ids[1]),
                            BIND(seed, challenge->seed)));
    return ledger_find_job(ledger, id);
}

void ledger_ask_again(Ledger *ledger, const char *id) {
    sql_run(ledger, SQL("ask_again", BIND(id, id)));
}

bool ledger_update_job(Ledger *ledger, const char *id, JobUpdate update, GError **error) {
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
                BIND(competitors, update.competitors)));
    sql_run(ledger, SQL("fetch_again", BIND(id, id)));
    sql_run(ledger, SQL("drop_spent_paste", BIND(id, id)));
    return ledger_commit(ledger, error);
}
int ledger_count_jobs_under_way(Ledger *ledger, gint64 before) {
    return (int)sql_run(ledger, SQL("count_jobs_under_way", BIND(before, before)));
}
