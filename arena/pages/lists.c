#include "pages/lists.h"

#include "replay/story.h"

#include "model/entrant.h"
#include "present/standings.h"
#include "replay/rules_json.h"
#include "support/text.h"

#include <math.h>

Span page_span(gint64 page, guint total) {
    return (Span){.first = (guint)MIN((page - 1) * PAGE_ROWS, total),
                  .end = (guint)MIN(page * PAGE_ROWS, total)};
}

gint64 page_count(gint64 total) {
    return MAX((total + PAGE_ROWS - 1) / PAGE_ROWS, 1);
}

json_t *list_pager(const char *path, int page, gint64 total) {
    int pages = (int)page_count(total);
    g_autofree char *previous =
        page > 2 ? g_strdup_printf("%s/%d", path, page - 1) : g_strdup(path);
    g_autofree char *next = g_strdup_printf("%s/%d", path, page + 1);
    if (page > pages)
        return NULL;
    return json_pack("{si si sb ss? ss?}", "page", page, "pages", pages, "several", pages > 1,
                     "previous", page > 1 ? previous : NULL, "next", page < pages ? next : NULL);
}

json_t *rules_values(const Rules *rules) {
    Rules standard = rules_standard();
    g_autoptr(json_t) own = rules_to_json(rules);
    g_autoptr(json_t) usual = rules_to_json(&standard);
    json_t *rows = json_array(), *value;
    const char *key;
    json_object_foreach(own, key, value) {
        g_autofree char *words = g_strdelimit(g_strdup(key), "_", ' ');
        json_t *shown = g_str_equal(key, "parry") ? json_string(rules->parry ? "on" : "off")
                                                  : json_incref(value);
        items_add(rows, "{ss so sb}", "key", words, "value", shown, "differs",
                  !json_equal(value, json_object_get(usual, key)));
    }
    char **terms = story_rules(rules);
    json_t *sentences = json_array();
    for (int i = 1; i < arrlen(terms); i++)
        json_array_append_new(sentences, json_string(terms[i]));
    text_list_free(terms);
    return json_pack("{ss so so}", "name", rules_name(rules) ? rules_name(rules) : "its own",
                     "rows", rows, "sentences", sentences);
}

json_t *signed_json(double number) {
    return json_sprintf("%+.1f", number);
}

json_t *record_values(const Visit *visit, const Record *record, char *query) {
    g_autofree char *owned = query;
    return json_pack("{sI sI sI so ss?}", "wins", (json_int_t)record->wins, "draws",
                     (json_int_t)record->draws, "losses", (json_int_t)record->losses, "hp_margin",
                     signed_json(record->hp_margin), "query", visit_is_live(visit) ? owned : NULL);
}

json_t *model_link(const Visit *visit, const char *llm) {
    g_autofree char *id = model_id(llm);
    return g_hash_table_contains(visit->board->by_model, id) ? json_string(id) : json_null();
}

static char *query_for(const Listing *listing, const Standing *standing) {
    const Identity *who = &standing->who;
    const Event *event = listing->event;
    int season = (int)(listing->past_season ? listing->past_season : listing->visit->board->season);
    if (standing->bots && (event || listing->past_season))
        return NULL;
    for (int i = 0; event && i < event->entrants; i++) {
        const Entry *entry = entry_at(event->entries, i);
        if (listing->entry ? entry == listing->entry : event_standing(event, entry) == standing)
            return g_strdup_printf("event=%d&entrant=%d", (int)event->id, i + 1);
    }
    if (!standing->bots && !who->id)
        return g_strdup_printf("version=%s&season=%d", who->source_hash, season);
    g_autofree char *llm = g_uri_escape_string(who->llm, NULL, FALSE);
    return season == 0 ? NULL
                       : g_strdup_printf("%s=%s&season=%d", standing->bots ? "model" : "bot",
                                         standing->bots    ? llm
                                         : listing->bot_id ? listing->bot_id
                                                           : who->id,
                                         season);
}

json_t *entry_link(const Event *event, int entry) {
    return json_sprintf("entrant/%d-%d", (int)event->id, entry + 1);
}

int entry_of_standing(const Event *event, guint standing) {
    int entry = 0;
    while (entry + 1 < event->entrants &&
           entry_at(event->entries, entry)->standing != (int)standing)
        entry++;
    return entry;
}

json_t *list_events(const GPtrArray *events, Span span) {
    static const char *const formats[EVENT_FORMATS] = {"list of entries", "league", "knockout"};
    json_t *cards = json_array();
    for (guint i = span.first; i < MIN(span.end, events->len); i++) {
        const Event *event = events->pdata[i];
        items_add(cards, "{sI so ss si ss sb}", "id", (json_int_t)event->id, "name",
                  text_json(event->name), "day", text_of_time(event->played_at).day, "entrants",
                  event->entrants, "format", formats[event->format], "knockout",
                  event->format == EVENT_KNOCKOUT);
    }
    return cards;
}

/* Returns the id of a model's page, or JSON null in the table of an event or a past season. Those
 * tables do not link to the page, because it shows the current ladder. */
static json_t *model_page(const Listing *listing, const char *llm) {
    return listing->event || listing->past_season ? json_null() : model_link(listing->visit, llm);
}

static json_t *name_json(const Listing *listing, const Identity *who, json_t *link) {
    return json_pack("{so so so so}", "link", link, "label", text_json(who->label), "llm",
                     text_json(who->llm), "model", model_page(listing, who->llm));
}

json_t *list_names(const Listing *listing, const Standing *standing) {
    const Event *event = listing->event;
    json_t *names = json_array();
    for (int i = 0; event && i < event->entrants; i++)
        if (event_standing(event, entry_at(event->entries, i)) == standing)
            json_array_append_new(
                names, name_json(listing, &entry_at(event->entries, i)->who, entry_link(event, i)));
    for (guint i = 0; !event && !standing->bots && i <= standing_twin_count(standing); i++) {
        const Identity *who = i == 0 ? &standing->who : standing_twin(standing, i - 1);
        if (i == 0 || who->kin != KIN_LATER)
            json_array_append_new(
                names,
                name_json(listing, who, who->id ? json_sprintf("bots/%s", who->id) : json_null()));
    }
    return names;
}

static void add_links(json_t *row, const Listing *listing, const Standing *standing) {
    g_autofree char *model = undisputed_model(&standing->who, standing->twins);
    json_object_update_new(
        row, record_values(listing->visit, &standing->record, query_for(listing, standing)));
    int copies = 0;
    for (guint i = 0; i < standing_twin_count(standing); i++)
        copies += standing_twin(standing, i)->kin == KIN_LATER;
    members_add(row, "{so so si sb sb si}", "names", list_names(listing, standing), "model",
                model_page(listing, standing->who.llm), "bots", standing->bots, "shared",
                (int)standing_twin_count(standing) > copies, "disputed", !model, "copies", copies);
}

static bool has_interval(const Standing *standing) {
    return !standing_gives_no_claim(standing);
}

/* `least` and `most` are the ratings at the two ends of the bar's scale. */
static json_t *standing_row(const Listing *listing, const Standing *standing, double least,
                            double most) {
    const struct {
        const char *key, *bar_key;
        double value;
    } rounded[] = {{.key = "rating", .bar_key = "at", .value = standing->rating},
                   {.key = "low", .bar_key = "from", .value = standing->low},
                   {.key = "high", .bar_key = "to", .value = standing->high}};
    json_t *row = standing_json(standing, FOR_PUBLIC),
           *bar = has_interval(standing) ? json_object() : json_null();
    for (size_t i = 0; i < G_N_ELEMENTS(rounded); i++) {
        if (has_interval(standing))
            json_object_set_new(
                bar, rounded[i].bar_key,
                json_integer(lround(4 + 92 * (rounded[i].value - least) / (most - least))));
        json_object_set_new(row, rounded[i].key, json_integer(rating_points(rounded[i].value)));
    }
    json_object_set_new(row, "bar", bar);
    add_links(row, listing, standing);
    return row;
}

json_t *list_standing_rows(const Listing *listing, const GPtrArray *standings, Span span) {
    const Standing *const *each = (const Standing *const *)standings->pdata;
    json_t *rows = json_array();
    double least = INFINITY, most = -INFINITY;
    for (guint i = span.first; i < span.end; i++) {
        least = has_interval(each[i]) ? fmin(least, each[i]->low) : least;
        most = has_interval(each[i]) ? fmax(most, each[i]->high) : most;
    }
    for (guint i = span.first; i < span.end; i++)
        json_array_append_new(rows, standing_row(listing, each[i], least, most));
    return rows;
}

json_t *list_standings(const Listing *listing, const GArray *standings, Span span) {
    g_autoptr(GPtrArray) chosen = g_ptr_array_new();
    for (guint i = span.first; i < span.end; i++)
        g_ptr_array_add(chosen, standing_at(standings, i));
    return list_standing_rows(listing, chosen, (Span){.first = 0, .end = chosen->len});
}

json_t *list_models(const Listing *listing, const GArray *models) {
    return models->len < 2 ? json_null()
                           : json_pack("{so so}", "standings",
                                       list_standings(listing, models, page_span(1, models->len)),
                                       "claims", claims_json(models));
}

json_t *list_standing(const Listing *listing, const Standing *standing) {
    g_autoptr(GPtrArray) chosen = g_ptr_array_new();
    g_ptr_array_add(chosen, (void *)standing);
    return list_standing_rows(listing, chosen, (Span){.first = 0, .end = standing != NULL});
}

/* Returns a match's label. It names the latest season whose ratings included the match. If no
 * season included the match, the label is the kind of match. */
static json_t *mark_of(const Visit *visit, const MatchRecord *record) {
    static const char *const kinds[KIND_COUNT] = {"unranked", "ladder", "event", "challenge",
                                                  "try"};
    gint64 season = match_record_last_season(record);
    if (!season)
        return json_string(kinds[record->kind]);
    if (season != visit->board->season)
        return json_sprintf("season %d", (int)season);
    bool current = board_standing(visit->board, record->sides[0].who.source_hash) &&
                   board_standing(visit->board, record->sides[1].who.source_hash);
    return json_string(current ? "ladder" : "ladder, no longer counted");
}

json_t *match_card(const Visit *visit, const MatchRecord *record) {
    static const char *const reasons[REASON_COUNT] = {"knockout", "tick limit", "forfeit"};
    const Result *result = &record->result;
    json_t *card = public_match_json(record);
    visit_link(visit, record);
    for (int side = 0; side < SIDES; side++) {
        json_t *bot = json_array_get(json_object_get(card, "bots"), (size_t)side);
        json_object_set_new(bot, "won", json_boolean((int)result->winner == side));
        json_object_set(card, WINNER_NAMES[side], bot);
    }
    json_object_set_new(card, "how",
                        json_sprintf("%s%s", result->winner == WINNER_DRAW ? "draw, " : "",
                                     reasons[result->reason]));
    json_object_set_new(card, "mark", mark_of(visit, record));
    json_object_set_new(card, "highlight", json_null());
    json_object_set_new(card, "when", json_string(text_of_time(record->played_at).minute));
    return card;
}

json_t *ladder_card(const Visit *visit, const MatchRecord *record) {
    g_autoptr(MatchRecord) named = visit_match_at(
        visit, record->id, &(Venue){.kind = VENUE_LADDER, .season = visit->board->season});
    return match_card(visit, named ? named : record);
}

json_t *list_matches(const Visit *visit, const GPtrArray *records, Span span) {
    json_t *cards = json_array();
    for (guint i = span.first; records && i < MIN(span.end, records->len); i++)
        json_array_append_new(cards, match_card(visit, records->pdata[i]));
    return cards;
}

json_t *section_named(const char *name, json_t *rows) {
    g_autoptr(json_t) owned = rows;
    return json_array_size(owned) > 0 ? json_pack("{sO}", name, owned) : json_null();
}
