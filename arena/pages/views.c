#include "views.h"

#include "ledger/events.h"
#include "ledger/jobs.h"
#include "ledger/matches.h"
#include "pages/lists.h"
#include "replay/export.h"
#include "replay/story.h"
#include "support/text.h"

enum { RECENT_MATCHES = 6 };

/* Matches are numbered without gaps, so any page is as quick as the first. */
static json_t *matches_on(const Visit *visit, int page, guint most, gint64 *total) {
    if (visit->included) {
        *total = visit->included->len;
        Span span = page_span(page, visit->included->len);
        return list_matches(visit->included, (Span){span.first, MIN(span.end, span.first + most)});
    }
    *total = ledger_count_matches(visit->ledger, NULL);
    g_autoptr(GPtrArray) records =
        ledger_list_matches(visit->ledger, NULL, *total + 1 - (gint64)(page - 1) * PAGE_ROWS, most);
    return list_matches(records, (Span){0, records->len});
}

static json_t *standings_view(const GArray *standings, const char *path, const char *title,
                              int page) {
    return json_pack("{so so so}", "title", text_json(title), "standings",
                     list_standings((const void *)standings->data, page_span(page, standings->len)),
                     "pager", list_pager(path, page, standings->len));
}

json_t *view_leaderboard(const Visit *visit, const char *id, int page) {
    const Board *board = visit->board;
    gint64 total;
    json_t *values = standings_view(board->bots, "leaderboard", "Leaderboard", page);
    json_object_set_new(values, "season", json_integer(board->season));
    json_object_set_new(values, "matches", matches_on(visit, 1, RECENT_MATCHES, &total));
    json_object_set_new(values, "has_bots", json_boolean(board->bots->len > 0));
    return values;
}

json_t *view_models(const Visit *visit, const char *id, int page) {
    return standings_view(visit->board->models, "models", "Models", page);
}

json_t *view_matches(const Visit *visit, const char *id, int page) {
    gint64 total;
    json_t *matches = matches_on(visit, page, PAGE_ROWS, &total);
    return json_pack("{ss so so}", "title", "Fights", "matches", matches, "pager",
                     list_pager("matches", page, total));
}

json_t *view_match(const Visit *visit, const char *id, int page) {
    g_autoptr(MatchRecord) record = ledger_find_match(visit->ledger, id, NULL);
    if (!record || page > 1)
        return NULL;
    g_autoptr(Replay) outline = public_outline(record);
    g_autoptr(GString) viewer = g_string_new(NULL);
    g_autofree char *verdict = story_verdict(outline);
    g_autofree char *detail = story_detail(outline);
    export_viewer(viewer, outline);
    json_t *title = json_sprintf("%s vs %s", public_identity(&record->sides[0]).label,
                                 public_identity(&record->sides[1]).label);
    json_t *values = match_card(record);
    json_object_update_new(values, json_pack("{so ss ss ss}", "title", title, "verdict", verdict,
                                             "detail", detail, "viewer", viewer->str));
    return values;
}

json_t *view_events(const Visit *visit, const char *id, int page) {
    g_autoptr(GPtrArray) events = ledger_list_events(visit->ledger);
    Span span = page_span(page, events->len);
    json_t *rows = json_array();
    for (guint i = span.first; i < span.end; i++) {
        const Event *event = events->pdata[i];
        json_array_append_new(rows, json_pack("{sI so ss si}", "id", (json_int_t)event->id, "name",
                                              text_json(event->name), "day",
                                              text_of_time(event->played_at).day, "entrants",
                                              event->entrants));
    }
    return json_pack("{ss so so}", "title", "Events", "events", rows, "pager",
                     list_pager("events", page, events->len));
}

static json_t *cross_cell(const Record *record) {
    json_t *text = record_matches(record) ? json_sprintf("%d-%d-%d", (int)record->wins,
                                                         (int)record->draws, (int)record->losses)
                                          : json_string("·");
    return json_pack("{so ss}", "text", text, "lead",
                     record->wins > record->losses   ? "ahead"
                     : record->wins < record->losses ? "behind"
                                                     : "level");
}

static json_t *cross_rows(const Event *event) {
    json_t *rows = json_array();
    for (guint row = 0; row < event->cross_table.size; row++) {
        json_t *cells = json_array();
        for (guint column = 0; column < event->cross_table.size; column++)
            json_array_append_new(cells,
                                  cross_cell(cross_table_cell(&event->cross_table, row, column)));
        json_array_append_new(rows, json_pack("{si ss so}", "place", (int)row + 1, "label",
                                              standing_at(event->standings, row)->who.label,
                                              "cells", cells));
    }
    return rows;
}

json_t *view_event(const Visit *visit, const char *id, int page) {
    gint64 number = 0;
    g_autoptr(Event) event = g_ascii_string_to_signed(id, 10, 1, G_MAXINT, &number, NULL)
                                 ? ledger_find_event(visit->ledger, number, NULL)
                                 : NULL;
    if (!event)
        return NULL;
    public_redact_event(event, visit->board->retired);
    g_autofree char *path = g_strdup_printf("event/%d", (int)number);
    json_t *values = standings_view(event->standings, path, event->name, page);
    json_object_set_new(values, "day", json_string(text_of_time(event->played_at).day));
    json_object_set_new(values, "seeds", json_integer(event->seeds));
    json_object_set_new(values, "cross", cross_rows(event));
    return values;
}

json_t *view_enter(const Visit *visit, const char *id, int page) {
    return page > 1 ? NULL
                    : json_pack("{ss ss}", "title", "Enter a bot", "prompt", visit->board->prompt);
}

json_t *view_challenge(const Visit *visit, const char *id, int page) {
    const GArray *standings = visit->board->bots;
    g_autoptr(SubmittedBot) named = id ? visit_bot(visit, id) : NULL;
    if (page > 1 || (id && !named))
        return NULL;
    json_t *bots = json_array();
    bool second_chosen = false;
    for (guint i = 0; i < standings->len; i++) {
        const Standing *standing = standing_at(standings, i);
        bool first = named ? g_strcmp0(standing->who.id, named->competitor) == 0 : i == 0;
        json_array_append_new(bots,
                              json_pack("{ss so si sb sb}", "id", standing->who.id, "label",
                                        text_json(standing->who.label), "rank", standing->rank,
                                        "first", first, "second", !first && !second_chosen));
        second_chosen |= !first;
    }
    return json_pack("{ss so sb}", "title", "Challenge", "bots", bots, "has_bots",
                     standings->len > 0);
}

static json_t *job_steps(const Job *job) {
    json_t *steps = json_array();
    for (JobState step = JOB_QUEUED; job->state != JOB_FAILED && step <= JOB_DONE; step++)
        if (job->kind == JOB_SUBMIT || (step != JOB_FETCHING && step != JOB_CHECKING))
            json_array_append_new(steps,
                                  json_pack("{ss ss}", "step", JOB_STATE_NAMES[step], "progress",
                                            step < job->state    ? "past"
                                            : step == job->state ? "now"
                                                                 : "ahead"));
    return steps;
}

json_t *view_job(const Visit *visit, const char *id, int page) {
    Job *job = ledger_find_job(visit->ledger, id);
    if (!job)
        return NULL;
    g_auto(JobOutcome) outcome = visit_job(visit, job);
    json_t *values = public_job_json(&outcome);
    json_t *matches =
        outcome.match ? json_pack("[o]", match_card(outcome.match))
                      : list_matches(outcome.best, (Span){0, outcome.best ? outcome.best->len : 0});
    json_object_update_new(values,
                           json_pack("{ss so sb so si so}", "title",
                                     job->kind == JOB_SUBMIT ? "Submission" : "Challenge", "steps",
                                     job_steps(job), "waiting", job_is_open(job), "standings",
                                     list_standing(outcome.standing), "competitors",
                                     (int)visit->board->bots->len, "matches", matches));
    return values;
}
