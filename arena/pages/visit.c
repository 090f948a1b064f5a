#include "pages/visit.h"

#include <string.h>

#include "ledger/archive.h"
#include "ledger/bots.h"
#include "ledger/events.h"
#include "ledger/jobs.h"
#include "ledger/names.h"
#include "ledger/shown.h"
#include "ledger/tries.h"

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

MatchRecord *visit_match(const Visit *visit, const char *slug) {
    if (visit_is_live(visit) && is_try_id(slug))
        return ledger_find_try_match(visit->ledger, slug);
    g_autofree char *id = g_strndup(slug, strcspn(slug, "-"));
    MatchRecord *record =
        visit_has_match(visit, id) ? ledger_find_match(visit->ledger, slug, NULL) : NULL;
    if (record && !record->replay && !visit_is_live(visit))
        record->replay = g_strdup(""); /* pruned from the ledger, but the site has a copy */
    return record;
}

MatchRecord *visit_match_at(const Visit *visit, const char *id, const Venue *venue) {
    g_autoptr(MatchRecord) record = visit_match(visit, id);
    return record && ledger_name_match(visit->ledger, record, venue) ? g_steal_pointer(&record)
                                                                     : NULL;
}

const char *visit_link(const Visit *visit, const MatchRecord *record) {
    if (visit->slugs && record->slug)
        g_hash_table_add(visit->slugs, g_strdup(record->slug));
    return match_record_slug(record);
}

static bool has_side(const MatchRecord *record, GPtrArray *hashes) {
    return g_ptr_array_find_with_equal_func(hashes, record->sides[0].who.source_hash, g_str_equal,
                                            NULL) ||
           g_ptr_array_find_with_equal_func(hashes, record->sides[1].who.source_hash, g_str_equal,
                                            NULL);
}

static bool passes(const Visit *visit, const MatchFilter *filter, const MatchRecord *record) {
    if ((filter->hashes && !has_side(record, filter->hashes)) ||
        (filter->season && !match_record_in_season(record, filter->season)))
        return false;
    MatchFilter from_here = *filter;
    from_here.before = record->number + 1;
    g_autoptr(GPtrArray) first = ledger_list_matches(visit->ledger, &from_here, 1);
    return first->len == 1 && ((MatchRecord *)first->pdata[0])->number == record->number;
}

GPtrArray *visit_matches(const Visit *visit, const MatchFilter *filter, guint limit) {
    if (visit_is_live(visit))
        return ledger_list_matches(visit->ledger, filter, limit);
    GPtrArray *records = g_ptr_array_new_with_free_func((GDestroyNotify)match_record_free);
    for (guint i = 0; i < visit->included->len && records->len < limit; i++) {
        const MatchRecord *included = visit->included->pdata[i];
        MatchRecord *record = passes(visit, filter, included)
                                  ? visit_match_at(visit, included->id, &filter->venue)
                                  : NULL;
        if (record)
            g_ptr_array_add(records, record);
    }
    return records;
}

static void redact(const Visit *visit, Identity *who) {
    public_redact_identity(who, ledger_is_hidden(visit->ledger, who));
}

const Event *visit_event(const Visit *visit, const char *id, Event **owned) {
    gint64 number;
    if (!g_ascii_string_to_signed(id, 10, 1, G_MAXINT, &number, NULL) ||
        ledger_event_is_retired(visit->ledger, number))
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
        .played = job->kind == JOB_TRY ? ledger_try_matches(ledger, job->id) : NULL,
    };
    if (outcome.played)
        job->played = (int)outcome.played->len;
    for (int side = 0; job->kind == JOB_CHALLENGE && side < SIDES; side++)
        outcome.sides[side] = visit_bot(visit, job->challenge.bot_ids[side]);
    if (outcome.bot && !outcome.bot->withdrawn) {
        outcome.standing = visit_standing(visit, outcome.bot);
        outcome.best =
            ledger_best_matches(ledger, job->source ? job->source : outcome.bot->source,
                                outcome.bot->who.id, visit->board->rule_set, BEST_MATCHES);
    }
    return outcome;
}

JobOutcome visit_find_job(const Visit *visit, const char *id) {
    Job *job = ledger_find_job(visit->ledger, id);
    return job ? visit_job(visit, job) : (JobOutcome){0};
}

void job_outcome_clear(JobOutcome *outcome) {
    g_clear_pointer(&outcome->played, g_ptr_array_unref);
    for (int side = 0; side < SIDES; side++)
        g_clear_pointer(&outcome->sides[side], submitted_bot_free);
    g_clear_pointer(&outcome->job, job_free);
    g_clear_pointer(&outcome->match, match_record_free);
    g_clear_pointer(&outcome->bot, submitted_bot_free);
    g_clear_pointer(&outcome->best, g_ptr_array_unref);
}
