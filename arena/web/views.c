#include "web/views.h"

#include "ledger/bots.h"
#include "ledger/events.h"
#include "ledger/jobs.h"
#include "replay/export.h"
#include "replay/story.h"
#include "support/text.h"
#include "web/lists.h"

#include <string.h>

enum { RECENT_MATCHES = 6 };

/* Matches are numbered without gaps, so any page is as quick as the first. */
static json_t *matches_on(const Visit *visit, int page, size_t most, gint64 *total) {
    *total = visit->included ? (gint64)json_array_size(visit->included)
                             : ledger_count_matches(visit->ledger, NULL);
    g_autoptr(json_t) rows =
        visit->included
            ? list_page(visit->included, page)
            : ledger_list_matches(visit->ledger, NULL, *total + 1 - (gint64)(page - 1) * PAGE_ROWS,
                                  (gint64)most);
    while (json_array_size(rows) > most)
        json_array_remove(rows, json_array_size(rows) - 1);
    return list_matches(public_matches(visit->ledger, rows));
}

static json_t *standings_view(const Visit *visit, const char *key, const char *path,
                              const char *title, int page) {
    g_autoptr(json_t) standings =
        standings_json(g_str_equal(key, "bots") ? visit->board->bots : visit->board->models);
    return json_pack("{ss sI so so}", "title", title, "season", (json_int_t)visit->board->season,
                     "standings", list_standings(standings, page), "pager",
                     list_pager(path, page, (gint64)json_array_size(standings)));
}

json_t *view_leaderboard(const Visit *visit, const char *id, int page) {
    gint64 total;
    json_t *values = standings_view(visit, "bots", "leaderboard", "Leaderboard", page);
    json_object_set_new(values, "matches", matches_on(visit, 1, RECENT_MATCHES, &total));
    json_object_set_new(values, "has_bots",
                        json_boolean(json_array_size(json_object_get(values, "standings"))));
    return values;
}

json_t *view_models(const Visit *visit, const char *id, int page) {
    return standings_view(visit, "models", "models", "Models", page);
}

json_t *view_matches(const Visit *visit, const char *id, int page) {
    gint64 total;
    json_t *matches = matches_on(visit, page, PAGE_ROWS, &total);
    return json_pack("{ss so so}", "title", "Fights", "matches", matches, "pager",
                     list_pager("matches", page, total));
}

json_t *view_match(const Visit *visit, const char *id, int page) {
    g_autoptr(json_t) row = ledger_find_match(visit->ledger, id, NULL);
    if (!row || page > 1)
        return NULL;
    g_autoptr(Replay) outline = public_outline(row);
    g_autoptr(GString) viewer = g_string_new(NULL);
    g_autofree char *verdict = story_verdict(outline);
    g_autofree char *detail = story_detail(outline);
    export_viewer(viewer, outline);
    json_t *match = public_match(visit->ledger, row), *bots = json_object_get(match, "bots");
    json_t *title = json_sprintf("%s vs %s", row_text(json_array_get(bots, 0), "label"),
                                 row_text(json_array_get(bots, 1), "label"));
    json_t *values = rows_first(list_matches(json_pack("[o]", match)));
    json_object_update_new(values, json_pack("{so ss ss ss}", "title", title, "verdict", verdict,
                                             "detail", detail, "viewer", viewer->str));
    return values;
}

json_t *view_events(const Visit *visit, const char *id, int page) {
    g_autoptr(GPtrArray) events = ledger_list_events(visit->ledger);
    g_autoptr(json_t) all = json_array();
    for (guint i = 0; i < events->len; i++) {
        const Event *event = events->pdata[i];
        json_array_append_new(all, json_pack("{sI ss ss si}", "id", (json_int_t)event->id, "name",
                                             event->name, "day", text_of_time(event->played_at).day,
                                             "entrants", event->entrants));
    }
    return json_pack("{ss so so}", "title", "Events", "events", list_page(all, page), "pager",
                     list_pager("events", page, (gint64)json_array_size(all)));
}

static json_t *cross_rows(json_t *event) {
    json_t *table = json_object_get(event, "cross_table"), *rows = json_array();
    for (size_t i = 0; i < json_array_size(table); i++) {
        json_t *cells = json_array();
        for (size_t j = 0; j < json_array_size(table); j++) {
            const json_t *cell = json_array_get(json_array_get(table, i), j);
            double lead = row_number(cell, "wins") - row_number(cell, "losses");
            json_t *text = json_is_object(cell)
                               ? json_sprintf("%.0f-%.0f-%.0f", row_number(cell, "wins"),
                                              row_number(cell, "draws"), row_number(cell, "losses"))
                               : json_string("·");
            json_array_append_new(cells, json_pack("{so ss}", "text", text, "lead",
                                                   lead > 0   ? "ahead"
                                                   : lead < 0 ? "behind"
                                                              : "level"));
        }
        json_array_append_new(
            rows,
            json_pack("{si ss so}", "place", (int)i + 1, "label",
                      row_text(json_array_get(json_object_get(event, "standings"), i), "label"),
                      "cells", cells));
    }
    return rows;
}

json_t *view_event(const Visit *visit, const char *id, int page) {
    gint64 number = 0;
    g_autoptr(Event) row = g_ascii_string_to_signed(id, 10, 1, G_MAXINT, &number, NULL)
                               ? ledger_find_event(visit->ledger, number, NULL)
                               : NULL;
    g_autoptr(json_t) event = row ? public_event(row, visit->board) : NULL;
    g_autofree char *path = g_strdup_printf("event/%d", (int)number);
    const json_t *standings = json_object_get(event, "standings");
    if (!event)
        return NULL;
    return json_pack("{ss so sO so so so}", "title", row_text(event, "name"), "day",
                     json_stringn(row_text(event, "played_at"), 10), "seeds",
                     json_object_get(event, "seeds"), "standings", list_standings(standings, page),
                     "cross", cross_rows(event), "pager",
                     list_pager(path, page, (gint64)json_array_size(standings)));
}

json_t *view_enter(const Visit *visit, const char *id, int page) {
    return page > 1 ? NULL
                    : json_pack("{ss ss}", "title", "Enter a bot", "prompt", visit->board->prompt);
}

json_t *view_challenge(const Visit *visit, const char *id, int page) {
    g_autoptr(json_t) standings = standings_json(visit->board->bots);
    g_autoptr(json_t) row = id ? ledger_find_bot(visit->ledger, id) : NULL;
    if (page > 1 || (id && (!row || row_integer(row, "retired"))))
        return NULL;
    const char *first =
        id ? row_text(row, "competitor") : row_text(json_array_get(standings, 0), "id");
    json_t *bots = json_array();
    bool second_chosen = false;
    for (size_t i = 0; i < json_array_size(standings); i++) {
        json_t *bot = row_pick(json_array_get(standings, i), "id label rank");
        bool is_first = g_strcmp0(row_text(bot, "id"), first) == 0;
        json_object_update_new(
            bot, json_pack("{sb sb}", "first", is_first, "second", !is_first && !second_chosen));
        second_chosen |= !is_first;
        json_array_append_new(bots, bot);
    }
    return json_pack("{ss so sb}", "title", "Challenge", "bots", bots, "has_bots",
                     json_array_size(standings) > 0);
}

json_t *view_job(const Visit *visit, const char *id, int page) {
    static const char *const states[] = {"queued", "fetching", "checking", "fighting", "done"};
    g_autoptr(json_t) row = ledger_find_job(visit->ledger, id);
    if (!row)
        return NULL;
    json_t *job = public_job(visit->ledger, row, visit->board), *steps = json_array(),
           *match = json_object_get(job, "match");
    bool submission = g_str_equal(row_text(row, "kind"), "submit");
    int reached = text_index(row_text(row, "state"), states, G_N_ELEMENTS(states));
    for (int step = 0; reached >= 0 && step < (int)G_N_ELEMENTS(states);
         step += submission || step > 0 ? 1 : 3)
        json_array_append_new(steps, json_pack("{ss ss}", "step", states[step], "progress",
                                               step < reached    ? "past"
                                               : step == reached ? "now"
                                                                 : "ahead"));
    json_t *standing = json_object_get(json_object_get(job, "bot"), "standing");
    g_autoptr(json_t) alone = json_is_object(standing) ? json_pack("[O]", standing) : json_array();
    json_object_update_new(
        job,
        json_pack("{ss so sb so sI so}", "title", submission ? "Submission" : "Challenge", "steps",
                  steps, "waiting", row_integer(row, "open") != 0, "standings",
                  list_standings(alone, 1), "competitors", (json_int_t)visit->board->bots->len,
                  "matches",
                  list_matches(json_is_object(match) ? json_pack("[O]", match)
                                                     : json_incref(json_object_get(job, "best")))));
    return job;
}
