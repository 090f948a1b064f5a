#include "run.h"

#include "ladder/season.h"
#include "ledger/matches.h"
#include "present/matches.h"

enum { LISTED = 20, ROWS_AT_ONCE = 2000 };

typedef struct {
    MatchFilter filter;
    Event *event;         /* or NULL */
    GHashTable *entrants; /* the label of each source hash in it */
} Selection;

static void selection_clear(Selection *selection) {
    match_filter_clear(&selection->filter);
    g_clear_pointer(&selection->event, event_free);
    g_hash_table_unref(selection->entrants);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Selection, selection_clear)

static bool select_event(Selection *selection, Ledger *ledger, const char *name, GError **error) {
    const Event *event = selection->event = lookup_event(ledger, name, error);
    for (guint i = 0; event && i < event->standings->len; i++) {
        const Identity *who = &standing_at(event->standings, i)->who;
        g_hash_table_insert(selection->entrants, who->source_hash, who->label);
    }
    selection->filter.event = event ? event->id : 0;
    return event != NULL;
}

/* An entrant's name means the version that it played the event with. */
static GPtrArray *hashes_of(const Selection *selection, const Lookup *lookup, const char *bot,
                            GError **error) {
    for (int i = 0; selection->event && i < selection->event->entrants; i++) {
        const Identity *who = &entry_at(selection->event->entries, i)->who;
        if (!g_str_equal(who->label, bot))
            continue;
        GPtrArray *hashes = texts_new();
        texts_add(hashes, "%s", who->source_hash ? who->source_hash : "");
        return hashes;
    }
    return lookup_hashes(lookup, bot, error);
}

static bool read_selection(Selection *selection, Invocation *invocation, GError **error) {
    Lookup lookup;
    Ledger *ledger =
        invocation_lookup(invocation, &lookup, error) ? invocation_ledger(invocation, error) : NULL;
    const char *bot = option_text(invocation, OPTION_BOT, NULL),
               *event = option_text(invocation, OPTION_EVENT, NULL);
    MatchFilter *filter = &selection->filter;
    filter->season = option_number(invocation, OPTION_SEASON, 0);
    return ledger && (!filter->season || season_check_number(ledger, filter->season, error)) &&
           (!event || select_event(selection, ledger, event, error)) &&
           (!bot || (filter->hashes = hashes_of(selection, &lookup, bot, error)));
}

/* The next of them. An event may have reused a match that was played under other names. */
static GPtrArray *take_matches(Selection *selection, Ledger *ledger, gint64 limit) {
    GPtrArray *records = ledger_list_matches(ledger, &selection->filter, limit);
    for (guint i = 0; i < records->len; i++) {
        MatchRecord *record = records->pdata[i];
        selection->filter.before = record->number;
        for (int side = 0; side < SIDES; side++) {
            Identity *who = &record->sides[side].who;
            const char *label = g_hash_table_lookup(selection->entrants, who->source_hash);
            if (!label)
                continue;
            g_free(who->label);
            who->label = g_strdup(label);
        }
    }
    return records;
}

static bool print_csv(Selection *selection, Ledger *ledger, gint64 limit, GError **error) {
    g_auto(Spreadsheet) sheet = matches_spreadsheet();
    for (guint taken = ROWS_AT_ONCE; taken == ROWS_AT_ONCE; limit -= taken) {
        g_autoptr(GPtrArray) records = take_matches(selection, ledger, MIN(limit, ROWS_AT_ONCE));
        for (taken = 0; taken < records->len; taken++)
            spreadsheet_add_match(&sheet, records->pdata[taken]);
    }
    if (!ledger_ok(ledger, error))
        return false;
    spreadsheet_print(&sheet);
    return true;
}

static void print_listing(const GPtrArray *records, gint64 total, const MatchFilter *filter,
                          const char *bot) {
    if (total > 0)
        print_matches(records);
    else if (filter->event || filter->season)
        puts("It counts no such match.");
    else if (bot)
        print_safely(stdout, "%s has no matches yet.\n", bot);
    else
        puts("No matches yet. Play one: botarena match rusher kiter");
    if (records->len < total)
        printf("%u of %" G_GINT64_FORMAT " matches; --limit shows more.\n", records->len, total);
}

bool run_matches(Invocation *invocation, GError **error) {
    g_auto(Selection) selection = {.entrants = g_hash_table_new(g_str_hash, g_str_equal)};
    if (!check_only_one(invocation, OPTION_CSV, OPTION_JSON, error) ||
        !read_selection(&selection, invocation, error))
        return false;
    Ledger *ledger = invocation->ledger.ledger;
    if (option_given(invocation, OPTION_CSV))
        return print_csv(&selection, ledger, option_number(invocation, OPTION_LIMIT, G_MAXINT64),
                         error);
    g_autoptr(GPtrArray) records =
        take_matches(&selection, ledger, option_number(invocation, OPTION_LIMIT, LISTED));
    gint64 total = ledger_count_matches(ledger, &selection.filter);
    if (!ledger_ok(ledger, error))
        return false;
    if (!print_json(invocation, json_pack("{sI so}", "total", (json_int_t)total, "matches",
                                          matches_json(records, ledger_home(ledger)))))
        print_listing(records, total, &selection.filter, option_text(invocation, OPTION_BOT, NULL));
    return true;
}
