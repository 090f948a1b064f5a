/* Lists and counts the matches that a filter selects. */
#include "ledger/bots.h"
#include "ledger/matches.h"
#include "ledger/names.h"
#include "sql.h"
#include "support/text.h"

enum { RECENT_MATCHES = 5000 };

/* Returns the hashes as a JSON array, which is how a list is passed to SQLite. */
static char *as_list(const GPtrArray *hashes) {
    if (!hashes)
        return NULL;
    GString *list = g_string_new("[");
    for (guint i = 0; i < hashes->len; i++) {
        g_autofree char *quoted = text_quoted(hashes->pdata[i]);
        g_string_append_printf(list, "%s%s", i ? "," : "", quoted);
    }
    return g_string_free(g_string_append_c(list, ']'), FALSE);
}

void match_filter_clear(MatchFilter *filter) {
    g_clear_pointer(&filter->hashes, g_ptr_array_unref);
    g_clear_pointer(&filter->rival_hashes, g_ptr_array_unref);
    g_clear_pointer(&filter->bot, g_free);
    g_clear_pointer(&filter->saved, event_free);
}

void match_filter_set_bot(MatchFilter *filter, Ledger *ledger, const char *id) {
    filter->hashes =
        filter->season
            ? sql_texts(ledger, SQL("season_hash_of", BIND(season, filter->season), BIND(bot, id)))
            : ledger_version_hashes(ledger, id);
    filter->bot = filter->season ? NULL : g_strdup(id);
    if (filter->venue.kind != VENUE_EVENT)
        filter->venue = (Venue){.kind = VENUE_LADDER, .season = filter->season, .bots = {id}};
}

static GPtrArray *hash_of(const Event *event, int entry) {
    const char *hash = entry_at(event->entries, entry)->who.source_hash;
    GPtrArray *hashes = texts_new();
    texts_add(hashes, "%s", hash ? hash : "");
    return hashes;
}

void match_filter_set_entry(MatchFilter *filter, int entry, int rival) {
    const Event *event = filter->venue.event;
    filter->venue = venue_of_event(event, entry, rival);
    filter->hashes = hash_of(event, entry);
    filter->rival_hashes =
        rival == NOBODY ? event_rival_hashes(event, entry) : hash_of(event, rival);
}

static GPtrArray *records_new(void) {
    return g_ptr_array_new_with_free_func((GDestroyNotify)match_record_free);
}

/* Counts the statement's rows, up to `limit`. Each row is a match's number. If `records` is not
 * NULL, the matches are added to it. */
static gint64 take_numbered(Ledger *ledger, Statement statement, gint64 limit, GPtrArray *records) {
    static const Column columns[] = {{"number", 0, AS_INT64}, {0}};
    g_auto(Rows) rows = rows_begin(ledger, columns, statement);
    gint64 count = 0;
    for (gint64 number; count < limit && rows_next(&rows, &number); count++) {
        MatchRecord *record = records ? ledger_match_numbered(ledger, number) : NULL;
        if (record)
            g_ptr_array_add(records, record);
    }
    return count;
}

#define BIND_FILTER(filter)                                                                        \
    BIND(before, (filter)->before ? (filter)->before : G_MAXINT64), BIND(kind, (filter)->kind),    \
        BIND(outcome, (filter)->outcome), BIND(season, (filter)->season),                          \
        BIND(event, (filter)->event)

static gint64 take_filtered(Ledger *ledger, const MatchFilter *filter, gint64 limit,
                            GPtrArray *records) {
    g_autofree char *hashes = as_list(filter->hashes);
    g_autofree char *rival_hashes = as_list(filter->rival_hashes);
    return take_numbered(ledger,
                         hashes ? SQL("filter_matches_of_sources", BIND(hashes, hashes),
                                      BIND(rival_hashes, rival_hashes), BIND(bot, filter->bot),
                                      BIND_FILTER(filter))
                                : SQL("filter_matches", BIND_FILTER(filter)),
                         limit, records);
}

GPtrArray *ledger_list_matches(Ledger *ledger, const MatchFilter *filter, gint64 limit) {
    GPtrArray *records = records_new();
    take_filtered(ledger, filter, limit, records);
    for (guint i = 0; i < records->len; i++)
        ledger_name_match(ledger, records->pdata[i], &filter->venue);
    return records;
}

gint64 ledger_count_matches(Ledger *ledger, const MatchFilter *filter) {
    MatchFilter all = *filter;
    all.before = 0;
    return all.hashes || all.outcome || all.kind || all.season || all.event
               ? take_filtered(ledger, &all, G_MAXINT64, NULL)
               : sql_run(ledger, SQL("count_matches"));
}

GPtrArray *ledger_newest_ladder_matches(Ledger *ledger, int limit) {
    GPtrArray *records = records_new();
    take_numbered(ledger, SQL("newest_ladder_matches", BIND(recent, RECENT_MATCHES)), limit,
                  records);
    return records;
}

GPtrArray *ledger_recent_wins(Ledger *ledger, int limit) {
    GPtrArray *records = records_new();
    take_numbered(ledger, SQL("recent_wins", BIND(limit, limit)), limit, records);
    return records;
}
