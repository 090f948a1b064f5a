#include "pages/visit.h"

#include "ledger/archive.h"
#include "ledger/bots.h"
#include "ledger/events.h"
#include "ledger/jobs.h"
#include "ledger/shown.h"

enum { BEST_MATCHES = 3 };

SubmittedBot *visit_bot(const Visit *visit, const char *id) {
    g_autoptr(SubmittedBot) bot = ledger_find_bot(visit->ledger, id);
    return bot && !bot->retired ? g_steal_pointer(&bot) : NULL;
}

SubmittedBot *visit_ranked_bot(const Visit *visit, const char *id) {
    g_autoptr(SubmittedBot) bot = visit_bot(visit, id);
    return bot && !bot->withdrawn ? g_steal_pointer(&bot) : NULL;
}

const char *visit_field(const Visit *visit, const char *name) {
    const char *text = member_text(visit->fields, name);
    return text && *text ? text : NULL;
}

MatchRecord *visit_match(const Visit *visit, const char *id) {
    return visit->tries && is_try_id(id) ? try_store_find_match(visit->tries, visit->ledger, id)
                                         : ledger_find_match(visit->ledger, id, NULL);
}

static void redact(const Visit *visit, Identity *who) {
    public_redact_identity(who, ledger_is_hidden(visit->ledger, who));
}

const Event *visit_event(const Visit *visit, const char *id, Event **owned) {
    gint64 number;
    if (!g_ascii_string_to_signed(id, 10, 1, G_MAXINT, &number, NULL))
        return NULL;
    if (visit->event && visit->event->id == number)
        return visit->event;
    const Event *event = *owned = ledger_find_event(visit->ledger, number, NULL);
    for (int i = 0; event && i < event->entrants; i++) {
        Entry *entry = entry_at(event->entries, i);
        public_redact_entry(entry, ledger_is_hidden(visit->ledger, &entry->who));
    }
    for (guint i = 0; event && i < event->standings->len; i++) {
        Standing *standing = standing_at(event->standings, i);
        redact(visit, &standing->who);
        for (guint twin = 0; twin < standing_twin_count(standing); twin++)
            redact(visit, &g_array_index(standing->twins, Identity, twin));
    }
    return event;
}

SeasonStandings *visit_past_season(const Visit *visit, gint64 id, GError **error) {
    const Board *board = visit->board;
    return id < board->season ? past_season(visit->past, visit->ledger, id, board->retired, error)
                              : NULL;
}

const Standing *visit_standing(const Visit *visit, const SubmittedBot *bot) {
    return bot->withdrawn ? NULL : board_standing(visit->board, bot->who.source_hash);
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
        .barred =
            job->kind == JOB_SUBMIT && ledger_is_barred(ledger, job->submission.owner,
                                                        job->submission.repository, job->branch),
        .match = job->match_id ? ledger_find_match(ledger, job->match_id, NULL) : NULL,
        .bot = job->bot_id && job->state == JOB_DONE ? visit_bot(visit, job->bot_id) : NULL,
    };
    for (int side = 0; job->kind == JOB_CHALLENGE && side < SIDES; side++)
        outcome.sides[side] = visit_bot(visit, job->challenge.bot_ids[side]);
    if (outcome.bot && !outcome.bot->withdrawn) {
        outcome.standing = visit_standing(visit, outcome.bot);
        outcome.best = ledger_best_matches(ledger, job->source ? job->source : outcome.bot->source,
                                           visit->board->rule_set, BEST_MATCHES);
    }
    return outcome;
}

JobOutcome visit_find_job(const Visit *visit, const char *id) {
    Try *try =
        visit->tries && is_try_id(id) ? try_store_find(visit->tries, visit->ledger, id) : NULL;
    if (try)
        return (JobOutcome){try->job, .try = try};
    Job *job = ledger_find_job(visit->ledger, id);
    return job ? visit_job(visit, job) : (JobOutcome){0};
}

void job_outcome_clear(JobOutcome *outcome) {
    if (outcome->try)
        outcome->job = NULL;
    g_clear_pointer(&outcome->try, try_free);
    for (int side = 0; side < SIDES; side++)
        g_clear_pointer(&outcome->sides[side], submitted_bot_free);
    g_clear_pointer(&outcome->job, job_free);
    g_clear_pointer(&outcome->match, match_record_free);
    g_clear_pointer(&outcome->bot, submitted_bot_free);
    g_clear_pointer(&outcome->best, g_ptr_array_unref);
}
