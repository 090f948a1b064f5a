#include "ledger/events.h"

#include "event_format.h"
#include "match_search.h"

static const Column COLUMNS[] = {
    COLUMN(Event, id), COLUMN(Event, name), COLUMN(Event, played_at), COLUMN(Event, entrants), {0}};
static const RowType EVENT = {COLUMNS, sizeof(Event), (GDestroyNotify)event_free};

Event *ledger_find_event(Ledger *ledger, gint64 id, const char *name) {
    g_autoptr(Event) event =
        sql_first(ledger, &EVENT, SQL("find_event", BIND(id, id), BIND(name, name)));
    g_autoptr(GPtrArray) reports =
        event ? sql_texts(ledger, SQL("event_report", BIND(id, event->id))) : NULL;
    return reports && reports->len == 1 && !ledger->failure &&
                   event_report_parse(reports->pdata[0], event, &ledger->failure)
               ? g_steal_pointer(&event)
               : NULL;
}

GPtrArray *ledger_list_events(Ledger *ledger) {
    return sql_list(ledger, &EVENT, SQL("list_events"));
}

void ledger_add_event_matches(Ledger *ledger, gint64 event, const MatchSearch *search) {
    sql_run(ledger, SQL("add_event_matches", BIND(event, event), BIND_SEARCH(search)));
}

gint64 ledger_add_event(Ledger *ledger, const Event *event) {
    g_autofree char *report = event_report_text(event);
    return sql_run(ledger, SQL("add_event", BIND(name, event->name), BIND(report, report)));
}
