/* The list of events, and the page of one. */
#include "views.h"

#include "ledger/events.h"
#include "ledger/shown.h"
#include "pages/lists.h"
#include "support/text.h"

json_t *view_events(const Visit *visit, const Request *request) {
    g_autoptr(GPtrArray) events = ledger_list_events(visit->ledger);
    Span span = page_span(request->page, events->len);
    json_t *rows = json_array();
    for (guint i = span.first; i < span.end; i++) {
        const Event *event = events->pdata[i];
        json_array_append_new(rows, json_pack("{sI so ss si}", "id", (json_int_t)event->id, "name",
                                              text_json(event->name), "day",
                                              text_of_time(event->played_at).day, "entrants",
                                              event->entrants));
    }
    return json_pack("{ss so so}", "title", "Events", "events", rows, "pager",
                     list_pager("events", request->page, events->len));
}

static json_t *cross_cell(const Visit *visit, const Event *event, guint row, guint column) {
    const Record *record = cross_table_cell(&event->cross_table, row, column);
    json_t *cell = record_values(
        visit, record,
        g_strdup_printf("version=%s&rival_version=%s&event=%d",
                        standing_at(event->standings, row)->who.source_hash,
                        standing_at(event->standings, column)->who.source_hash, (int)event->id));
    json_object_update_new(cell, json_pack("{sb ss}", "met", record_matches(record) > 0, "lead",
                                           record->wins > record->losses   ? "ahead"
                                           : record->wins < record->losses ? "behind"
                                                                           : "level"));
    return cell;
}

static json_t *cross_rows(const Visit *visit, const Event *event) {
    json_t *rows = json_array();
    for (guint row = 0; row < event->cross_table.size; row++) {
        json_t *cells = json_array();
        for (guint column = 0; column < event->cross_table.size; column++)
            json_array_append_new(cells, cross_cell(visit, event, row, column));
        json_array_append_new(rows, json_pack("{si ss so}", "place", (int)row + 1, "label",
                                              standing_at(event->standings, row)->who.label,
                                              "cells", cells));
    }
    return rows;
}

json_t *view_event(const Visit *visit, const Request *request) {
    gint64 number = 0;
    g_autoptr(Event) event = g_ascii_string_to_signed(request->id, 10, 1, G_MAXINT, &number, NULL)
                                 ? ledger_find_event(visit->ledger, number, NULL)
                                 : NULL;
    if (!event)
        return NULL;
    for (guint i = 0; i < event->standings->len; i++) {
        Identity *who = &standing_at(event->standings, i)->who;
        public_redact_identity(who, ledger_is_hidden(visit->ledger, who));
    }
    g_autofree char *path = g_strdup_printf("event/%d", (int)number);
    Span span = page_span(request->page, event->standings->len);
    return json_pack("{so so ss si so so}", "title", text_json(event->name), "standings",
                     list_standings(&(Listing){visit, number}, event->standings, span), "day",
                     text_of_time(event->played_at).day, "seeds", event->seeds, "cross",
                     cross_rows(visit, event), "pager",
                     list_pager(path, request->page, event->standings->len));
}
