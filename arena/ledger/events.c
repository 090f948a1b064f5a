#include "ledger/events.h"

#include "event_format.h"
#include "match_search.h"

static const Column COLUMNS[] = {COLUMN(Event, id),
                                 COLUMN(Event, name),
                                 COLUMN(Event, played_at),
                                 COLUMN(Event, entrants),
                                 WORD_COLUMN(Event, format, "format", EVENT_FORMAT_NAMES),
                                 {0}};
static const RowType EVENT = {
    .columns = COLUMNS, .size = sizeof(Event), .free = (GDestroyNotify)event_free};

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

GPtrArray *ledger_list_public_events(Ledger *ledger) {
    return sql_list(ledger, &EVENT, SQL("list_public_events"));
}

GPtrArray *ledger_list_events_of_models(Ledger *ledger) {
    return sql_list(ledger, &EVENT, SQL("list_events_of_models"));
}

bool ledger_event_is_retired(Ledger *ledger, gint64 id) {
    return sql_run(ledger, SQL("event_is_retired", BIND(id, id)));
}

void ledger_retire_event(Ledger *ledger, gint64 id, bool retired) {
    sql_run(ledger, SQL("retire_events", BIND(id, id), BIND(retired, retired)));
}

static void free_later_entry(void *entry) {
    g_free(((LaterEntry *)entry)->event_name);
    g_free(entry);
}

GPtrArray *ledger_later_entries(Ledger *ledger, gint64 event, int number) {
    static const Column columns[] = {
        COLUMN(LaterEntry, event), COLUMN(LaterEntry, event_name), COLUMN(LaterEntry, number), {0}};
    return sql_list(
        ledger,
        &(RowType){.columns = columns, .size = sizeof(LaterEntry), .free = free_later_entry},
        SQL("later_entries", BIND(event, event), BIND(number, number)));
}

GPtrArray *ledger_events_of_match(Ledger *ledger, gint64 number) {
    static const Column columns[] = {COLUMN(Event, id), COLUMN(Event, name), {0}};
    return sql_list(ledger, &(RowType){.columns = columns, .size = EVENT.size, .free = EVENT.free},
                    SQL("events_of_match", BIND(number, number)));
}

static void free_match(void *match) {
    g_free(((EventMatch *)match)->id);
    g_free(match);
}

GPtrArray *ledger_event_matches(Ledger *ledger, gint64 event, gint64 source) {
    static const Column columns[] = {COLUMN(EventMatch, number),
                                     COLUMN(EventMatch, id),
                                     COLUMN_AS(EventMatch, sources[0], "a_source"),
                                     COLUMN_AS(EventMatch, sources[1], "b_source"),
                                     COLUMN(EventMatch, seed),
                                     WORD_COLUMN(EventMatch, result.winner, "winner", WINNER_NAMES),
                                     WORD_COLUMN(EventMatch, result.reason, "reason", REASON_NAMES),
                                     COLUMN_AS(EventMatch, result.ticks, "ticks"),
                                     COLUMN_AS(EventMatch, result.hp[0], "a_hp"),
                                     COLUMN_AS(EventMatch, result.hp[1], "b_hp"),
                                     COLUMN_AS(EventMatch, result.faults[0], "a_faults"),
                                     COLUMN_AS(EventMatch, result.faults[1], "b_faults"),
                                     {0}};
    return sql_list(
        ledger, &(RowType){.columns = columns, .size = sizeof(EventMatch), .free = free_match},
        source ? SQL("event_matches_of_source", BIND(event, event), BIND(source, source))
               : SQL("event_matches", BIND(event, event)));
}

void ledger_add_event_matches(Ledger *ledger, gint64 event, const MatchSearch *search) {
    sql_run(ledger, SQL("add_event_matches", BIND(event, event), BIND_SEARCH(search)));
}

gint64 ledger_add_event(Ledger *ledger, const Event *event) {
    g_autofree char *report = event_report_text(event);
    gint64 same =
        sql_run(ledger, SQL("same_newest_event", BIND(name, event->name), BIND(report, report)));
    if (same)
        return same;
    gint64 id = sql_run(ledger, SQL("add_event", BIND(name, event->name), BIND(report, report)));
    sql_run(ledger, SQL("index_entries", BIND(event, id)));
    return id;
}
