#include "pages/visit.h"

#include "ledger/archive.h"
#include "ledger/bots.h"

enum { BEST_MATCHES = 3 };

SubmittedBot *visit_bot(const Visit *visit, const char *id) {
    g_autoptr(SubmittedBot) bot = ledger_find_bot(visit->ledger, id);
    return bot && !bot->retired ? g_steal_pointer(&bot) : NULL;
}

const Standing *visit_standing(const Visit *visit, const SubmittedBot *bot) {
    return bot->withdrawn ? NULL : g_hash_table_lookup(visit->board->by_hash, bot->who.source_hash);
}

Replay *visit_replay(const Visit *visit, const MatchRecord *record, GError **error) {
    Replay *replay = archive_read(visit->ledger, record, error);
    if (replay)
        public_redact_replay(replay, record);
    return replay;
}

JobOutcome visit_job(const Visit *visit, Job *job) {
    Ledger *ledger = visit->ledger;
    JobOutcome outcome = {
        .job = job,
        .barred = job->kind == JOB_SUBMIT && ledger_is_barred(ledger, job->submission.owner,
                                                              job->subject, job->submission.branch),
        .match = job->match_id ? ledger_find_match(ledger, job->match_id, NULL) : NULL,
        .bot = job->bot_id && job->state == JOB_DONE ? visit_bot(visit, job->bot_id) : NULL,
    };
    if (outcome.bot) {
        outcome.standing = visit_standing(visit, outcome.bot);
        outcome.best =
            ledger_best_matches(ledger, outcome.bot->source, visit->board->rule_set, BEST_MATCHES);
    }
    return outcome;
}

void job_outcome_clear(JobOutcome *outcome) {
    g_clear_pointer(&outcome->job, job_free);
    g_clear_pointer(&outcome->match, match_record_free);
    g_clear_pointer(&outcome->bot, submitted_bot_free);
    g_clear_pointer(&outcome->best, g_ptr_array_unref);
}
