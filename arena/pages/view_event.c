/* The list of events, an event's page, and the page that reveals a knockout's results in order. */
#include "views.h"

#include "bracket.h"
#include "contest/saved.h"
#include "ledger/events.h"
#include "pages/lists.h"
#include "support/text.h"

/* An event with more entries than this shows no table of models, because computing that table reads
 * every match of the event. */
enum { MOST_ENTRIES_FOR_MODELS = 200 };

json_t *view_events(const Visit *visit, const Request *request) {
    g_autoptr(GPtrArray) events = ledger_list_public_events(visit->ledger);
    return json_pack("{ss so so}", "title", "Events", "events",
                     list_events(events, page_span(request->page, events->len)), "pager",
                     list_pager("events", request->page, events->len));
}

static json_t *cross_cell(const Visit *visit, const Event *event, const int *entries, guint row,
                          guint column) {
    const Record *record = cross_table_cell(&event->cross_table, row, column);
    json_t *cell =
        record_values(visit, record,
                      g_strdup_printf("event=%d&entrant=%d&rival_entrant=%d", (int)event->id,
                                      entries[row] + 1, entries[column] + 1));
    members_add(cell, "{sb si ss}", "met", record_matches(record) > 0, "rival", (int)column + 1,
                "lead",
                record->wins > record->losses   ? "ahead"
                : record->wins < record->losses ? "behind"
                                                : "level");
    return cell;
}

static json_t *cross_table_values(const Visit *visit, const Event *event) {
    json_t *rows = json_array();
    g_autofree int *entries = g_new(int, event->cross_table.size + 1);
    for (guint row = 0; row < event->cross_table.size; row++)
        entries[row] = entry_of_standing(event, row);
    for (guint row = 0; row < event->cross_table.size; row++) {
        json_t *cells = json_array();
        for (guint column = 0; column < event->cross_table.size; column++)
            json_array_append_new(cells, cross_cell(visit, event, entries, row, column));
        items_add(rows, "{si ss so so so}", "place", (int)row + 1, "label",
                  standing_at(event->standings, row)->who.label, "names",
                  list_names(&(Listing){visit, event}, standing_at(event->standings, row)),
                  "entrant_page", entry_link(event, entries[row]), "cells", cells);
    }
    return json_pack("{so sb}", "rows", rows, "cut",
                     event->cross_table.size < event->standings->len);
}

static json_t *models_values(const Visit *visit, const Event *event) {
    if (event->entrants > MOST_ENTRIES_FOR_MODELS)
        return json_null();
    g_autoptr(GPtrArray) declared = g_ptr_array_new();
    for (int i = 0; i < event->entrants; i++)
        g_ptr_array_add(declared, entry_at(event->entries, i)->who.llm);
    g_autoptr(GArray) all = saved_event_models(visit->ledger, event);
    g_autoptr(GArray) shown = public_models(all, declared);
    return list_models(&(Listing){.visit = visit, .event = event}, shown);
}

json_t *entry_values(const Event *event, int index) {
    const Entry *entry = entry_at(event->entries, index);
    return json_pack("{so so so so so so so so?}", "label", text_json(entry->who.label), "link",
                     entry_link(event, index), "bot_name", text_json(entry->bot_name), "llm",
                     text_json(entry->who.llm), "url", text_json(entry->url), "short_commit",
                     entry->commit ? json_sprintf("%.10s", entry->commit) : json_null(), "problem",
                     text_json(entry->problem), "twin",
                     entry->twin == NOBODY
                         ? NULL
                         : json_pack("{sb so so}", "shares_matches", event->format == EVENT_LEAGUE,
                                     "label",
                                     text_json(entry_at(event->entries, entry->twin)->who.label),
                                     "link", entry_link(event, entry->twin)));
}

/* Returns the indexes of the entries that are not in the standings. */
static GArray *unranked_entries(const Event *event) {
    GArray *indexes = g_array_new(FALSE, FALSE, sizeof(int));
    for (int i = 0; i < event->entrants; i++)
        if (entry_at(event->entries, i)->standing == NOBODY)
            g_array_append_val(indexes, i);
    return indexes;
}

static json_t *entries_on(const Event *event, const GArray *indexes, int page) {
    Span span = page_span(page, indexes->len);
    json_t *rows = json_array();
    for (guint i = span.first; i < span.end; i++)
        json_array_append_new(rows, entry_values(event, g_array_index(indexes, int, i)));
    return section_named("entries", rows);
}

static void add_results(json_t *values, const Visit *visit, const Event *event) {
    const Entry *champion = event_champion(event);
    if (event->format == EVENT_KNOCKOUT)
        json_object_set_new(values, "knockout",
                            json_pack("{so so ss}", "rounds", bracket_rounds(visit, event, false),
                                      "champion", text_json(champion ? champion->who.label : NULL),
                                      "tie_breaks", TIE_BREAKS));
    if (event->format == EVENT_LEAGUE)
        members_add(values, "{so so}", "cross", cross_table_values(visit, event), "models",
                    models_values(visit, event));
}

json_t *view_event(const Visit *visit, const Request *request) {
    g_autoptr(Event) owned = NULL;
    const Event *event = visit_event(visit, request->id, &owned);
    if (!event)
        return NULL;
    g_autofree char *path = g_strdup_printf("event/%d", (int)event->id);
    g_autoptr(GArray) unranked = unranked_entries(event);
    json_t *pager = list_pager(path, request->page, MAX(event->standings->len, unranked->len));
    if (!pager)
        return NULL;
    json_t *standings = list_standings(&(Listing){.visit = visit, .event = event}, event->standings,
                                       page_span(request->page, event->standings->len));
    json_t *values =
        json_pack("{so sI ss si sb si sI so so so so}", "title", text_json(event->name), "event",
                  (json_int_t)event->id, "day", text_of_time(event->played_at).day, "entrants",
                  event->entrants, "fought", event->format != EVENT_ENTRIES, "seeds", event->seeds,
                  "first_seed", (json_int_t)event->first_seed, "rules", rules_values(&event->rules),
                  "ranked", section_named("standings", standings), "unranked",
                  entries_on(event, unranked, request->page), "pager", pager);
    /* The summary appears in link previews, so it must not reveal a result. */
    json_object_set_new(values, "summary",
                        json_sprintf("An event of %d bot%s, on %s.", event->entrants,
                                     plural(event->entrants), text_of_time(event->played_at).day));
    if (request->page == 1)
        add_results(values, visit, event);
    return values;
}

/* Lists all entrants on one page, so that they can be searched even on a static site. */
json_t *view_entrants(const Visit *visit, const Request *request) {
    g_autoptr(Event) owned = NULL;
    const Event *event = request->page == 1 ? visit_event(visit, request->id, &owned) : NULL;
    if (!event)
        return NULL;
    json_t *rows = json_array();
    for (int i = 0; i < event->entrants; i++)
        json_array_append_new(rows, entry_values(event, i));
    return json_pack("{so sI so so}", "title", json_sprintf("Entrants of %s", event->name), "event",
                     (json_int_t)event->id, "event_name", text_json(event->name), "entries", rows);
}

json_t *view_bracket(const Visit *visit, const Request *request) {
    g_autoptr(Event) owned = NULL;
    const Event *event = request->page == 1 ? visit_event(visit, request->id, &owned) : NULL;
    return event && event->format == EVENT_KNOCKOUT
               ? json_pack("{so sI sb ss so}", "title", text_json(event->name), "event",
                           (json_int_t)event->id, "framed", true, "tie_breaks", TIE_BREAKS,
                           "rounds", bracket_rounds(visit, event, true))
               : NULL;
}
