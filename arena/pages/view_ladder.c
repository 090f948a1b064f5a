/* The standings of bots and of models, and the search for a bot. */
#include "views.h"

#include "highlights.h"
#include "history.h"
#include "ledger/events.h"
#include "pages/filter.h"
#include "pages/lists.h"
#include "present/standings.h"
#include "support/text.h"

enum { NEWEST_MATCHES = 6, NEWEST_EVENTS = 6 };

static json_t *standings_view(const Visit *visit, const GArray *standings, const char *path,
                              const char *title, int page) {
    json_t *pager = list_pager(path, page, standings->len);
    return pager ? json_pack("{ss so so}", "title", title, "standings",
                             list_standings(&(Listing){.visit = visit}, standings,
                                            page_span(page, standings->len)),
                             "pager", pager)
                 : NULL;
}

/* Returns the first card whose match has a replay and involves a bot on the ladder, or NULL. */
static json_t *first_to_watch(const json_t *cards) {
    for (size_t i = 0; i < json_array_size(cards); i++) {
        json_t *card = json_array_get(cards, i);
        if (member_text(card, "replay") && (member_text(json_object_get(card, "a"), "id") ||
                                            member_text(json_object_get(card, "b"), "id")))
            return card;
    }
    return NULL;
}

/* Removes the featured match from `cards`, because its card would reveal the result. */
static void drop_card(json_t *cards, const json_t *featured) {
    for (size_t i = 0; featured && i < json_array_size(cards); i++)
        if (g_str_equal(member_text(json_array_get(cards, i), "id"), member_text(featured, "id")))
            json_array_remove(cards, i);
}

static json_t *with_seasons(json_t *values, const Board *board, gint64 shown) {
    json_t *seasons = json_array();
    for (gint64 id = board->season; id > 0; id--)
        items_add(seasons, "{sI sb sb}", "number", (json_int_t)id, "current", id == board->season,
                  "here", id == shown);
    members_add(values, "{so sb}", "all_seasons", seasons, "several_seasons", board->season > 1);
    return values;
}

static json_t *season_cards(const Visit *visit, gint64 id) {
    g_autoptr(GPtrArray) records = visit_matches(
        visit, &(MatchFilter){.season = id, .venue = {.kind = VENUE_LADDER, .season = id}},
        visit_is_live(visit) ? NEWEST_MATCHES : PAGE_ROWS);
    return section_named("matches", list_matches(visit, records, WHOLE_LIST));
}

static json_t *past_season_view(const Visit *visit, gint64 id, const Request *request) {
    g_autoptr(SeasonStandings) past = visit_past_season(visit, id, request->error);
    g_autofree char *path = g_strdup_printf("season/%d", (int)id);
    json_t *pager = past ? list_pager(path, request->page, past->bots->len) : NULL;
    if (!pager)
        return NULL;
    const Season *season = &past->season;
    Listing listing = {.visit = visit, .past_season = id};
    json_t *values = json_pack(
        "{so ss ss si ss? so so so so}", "title", json_sprintf("Season %d", (int)id), "started",
        text_of_time(season->started_at).day, "ended", text_of_time(season->ended_at).day, "seeds",
        (int)season->seeds->len, "note", season->rebuilt ? REBUILT_SEASON_NOTE : NULL, "rules",
        rules_values(&season->rules), "standings",
        list_standings(&listing, past->bots, page_span(request->page, past->bots->len)), "pager",
        pager, "models", request->page == 1 ? list_models(&listing, past->models) : json_null());
    if (request->page == 1)
        members_add(values, "{sI so}", "season", (json_int_t)id, "fights", season_cards(visit, id));
    return with_seasons(values, visit->board, id);
}

/* Returns cards for the newest matches. Matches that were played only for an event are left out,
 * because they could reveal the result of a final before its audience has watched it. */
static json_t *newest_cards(const Visit *visit) {
    g_autoptr(GPtrArray) newest =
        visit_is_live(visit) ? ledger_newest_ladder_matches(visit->ledger, NEWEST_MATCHES) : NULL;
    const GPtrArray *records = newest ? newest : visit->included;
    json_t *cards = json_array();
    for (guint i = 0; i < records->len && json_array_size(cards) < NEWEST_MATCHES; i++)
        if (!match_record_is_only_events(records->pdata[i]))
            json_array_append_new(cards, ladder_card(visit, records->pdata[i]));
    return cards;
}

static json_t *current_season_view(const Visit *visit, const Request *request) {
    const Board *board = visit->board;
    json_t *values =
        standings_view(visit, board->bots, "leaderboard", "Leaderboard", request->page);
    if (!values)
        return NULL;
    members_add(values, "{sI sb sb}", "season", (json_int_t)board->season, "has_bots",
                board->bots->len > 0, "front", request->page == 1);
    with_seasons(values, board, board->season);
    if (request->page > 1)
        return values;
    g_autoptr(GPtrArray) events = ledger_list_public_events(visit->ledger);
    json_object_set_new(
        values, "newest_events",
        section_named("events", list_events(events, (Span){.first = 0, .end = NEWEST_EVENTS})));
    json_object_set_new(values, "week", history_movers(visit));
    json_t *best = highlights(visit), *cards = newest_cards(visit);
    json_t *featured = json_incref(first_to_watch(json_array_size(best) > 0 ? best : cards));
    drop_card(best, featured);
    drop_card(cards, json_array_size(cards) > 1 ? featured : NULL);
    members_add(values, "{so? so so}", "featured", featured, "best", section_named("matches", best),
                "matches", cards);
    return values;
}

/* The season is given in the path, or by `?season=` as in the API. */
json_t *view_leaderboard(const Visit *visit, const Request *request) {
    const char *named = request->id ? request->id : visit_field(visit, "season");
    gint64 id = visit->board->season;
    if (named && !g_ascii_string_to_signed(named, 10, 1, G_MAXINT, &id, NULL))
        return NULL;
    return id == visit->board->season ? current_season_view(visit, request)
                                      : past_season_view(visit, id, request);
}

json_t *view_models(const Visit *visit, const Request *request) {
    const GArray *models = visit->board->models;
    json_t *values = standings_view(visit, models, "models", "Models", request->page);
    if (values && request->page == 1)
        members_add(values, "{so ss?}", "claims", claims_json(models), "none",
                    models->len ? NULL : NO_MODELS);
    g_autoptr(GPtrArray) studies = ledger_list_events_of_models(visit->ledger);
    json_object_set_new(values, "studies",
                        section_named("events", list_events(studies, WHOLE_LIST)));
    return values;
}

static const Standing *find_model(const Board *board, const char *wanted) {
    for (guint i = 0; i < board->models->len; i++) {
        g_autofree char *id = model_id(standing_at(board->models, i)->who.llm);
        if (g_str_equal(id, wanted))
            return standing_at(board->models, i);
    }
    return NULL;
}

/* Returns the name of the model whose id is `wanted`, as a bot in this standing spells it. */
static const char *claimed_name(const Standing *standing, const char *wanted) {
    for (guint i = 0; i < standing_twin_count(standing); i++) {
        g_autofree char *id = model_id(standing_twin(standing, i)->llm);
        if (g_str_equal(id, wanted))
            return standing_twin(standing, i)->llm;
    }
    return standing->who.llm;
}

json_t *view_model(const Visit *visit, const Request *request) {
    const GPtrArray *bots = g_hash_table_lookup(visit->board->by_model, request->id);
    g_autofree char *path = g_strconcat("model/", request->id, NULL);
    json_t *pager = bots ? list_pager(path, request->page, bots->len) : NULL;
    if (!pager)
        return NULL;
    const Standing *model = find_model(visit->board, request->id);
    return json_pack(
        "{so s{so} so so}", "title",
        text_json(model ? model->who.llm : claimed_name(bots->pdata[0], request->id)), "own",
        "standings", list_standing(&(Listing){.visit = visit}, model), "standings",
        list_standing_rows(&(Listing){.visit = visit}, bots, page_span(request->page, bots->len)),
        "pager", pager);
}

json_t *view_bots(const Visit *visit, const Request *request) {
    g_autoptr(GPtrArray) bots = filter_bots(visit);
    const char *wanted = visit_field(visit, "q"), *owner = visit_field(visit, "owner");
    /* A static site searches in the browser, so its first page lists every bot. */
    bool lists_all = !visit_is_live(visit) && request->page == 1;
    Span span = lists_all ? (Span){.end = bots->len} : page_span(request->page, bots->len);
    json_t *rows = json_array();
    for (guint i = span.first; i < span.end; i++) {
        const SubmittedBot *bot = bots->pdata[i];
        json_t *row = public_bot_json(bot, visit_standing(visit, bot));
        json_object_set_new(row, "model", model_link(visit, bot->who.llm));
        json_array_append_new(rows, row);
    }
    g_autofree char *words = g_uri_escape_string(wanted ? wanted : "", NULL, FALSE),
                    *whose = g_uri_escape_string(owner ? owner : "", NULL, FALSE);
    return json_pack("{so so sb so si so so}", "title",
                     owner ? json_sprintf("Bots of %s", owner) : json_string("Bots"), "q",
                     text_json(wanted), "narrowed", wanted || owner, "found", rows, "total",
                     (int)bots->len, "pager_query",
                     wanted || owner ? json_sprintf("?q=%s&owner=%s", words, whose) : json_null(),
                     "pager", list_pager("bots", request->page, lists_all ? 0 : bots->len));
}
