#include "run.h"

#include "ladder/season.h"
#include "ledger/matches.h"
#include "present/matches.h"

enum { LISTED = 20, ROWS_AT_ONCE = 2000 };

static bool select_event(MatchFilter *filter, Ledger *ledger, const char *name, GError **error) {
    filter->saved = lookup_event(ledger, name, error);
    filter->event = filter->saved ? filter->saved->id : 0;
    filter->venue = venue_of_event(filter->saved, NOBODY, NOBODY);
    return filter->saved != NULL;
}

/* Limits the filter to one bot's matches. If the filter has an event and `bot` names one of its
 * entrants, this selects the version that played in that event. Otherwise, if `bot` names a
 * submitted bot, `id` is set to that bot's id. */
static bool select_bot(MatchFilter *filter, const Lookup *lookup, const char *bot, char **id,
                       GError **error) {
    for (int i = 0; filter->saved && i < filter->saved->entrants; i++)
        if (g_str_equal(entry_at(filter->saved->entries, i)->who.label, bot)) {
            match_filter_set_entry(filter, i, NOBODY);
            return true;
        }
    g_autoptr(GPtrArray) hashes = lookup_hashes(lookup, bot, id, error);
    if (*id)
        match_filter_set_bot(filter, lookup->ledger->ledger, *id);
    else
        filter->hashes = g_steal_pointer(&hashes);
    return filter->hashes != NULL;
}

/* The filter borrows `bot_id`. */
static bool read_filter(MatchFilter *filter, Invocation *invocation, char **bot_id,
                        GError **error) {
    Lookup lookup;
    Ledger *ledger =
        invocation_lookup(invocation, &lookup, error) ? invocation_ledger(invocation, error) : NULL;
    const char *bot = option_text(invocation, OPTION_BOT, NULL),
               *event = option_text(invocation, OPTION_EVENT, NULL);
    filter->season = option_number(invocation, OPTION_SEASON, 0);
    filter->venue =
        (Venue){.kind = filter->season ? VENUE_LADDER : VENUE_NONE, .season = filter->season};
    return ledger && (!filter->season || season_check_number(ledger, filter->season, error)) &&
           (!event || select_event(filter, ledger, event, error)) &&
           (!bot || select_bot(filter, &lookup, bot, bot_id, error));
}

/* Returns the next page of matches, and advances the filter past them. */
static GPtrArray *take_matches(MatchFilter *filter, Ledger *ledger, gint64 limit) {
    GPtrArray *records = ledger_list_matches(ledger, filter, limit);
    if (records->len > 0)
        filter->before = ((MatchRecord *)records->pdata[records->len - 1])->number;
    return records;
}

static bool print_csv(MatchFilter *filter, Ledger *ledger, gint64 limit, GError **error) {
    g_auto(Spreadsheet) sheet = matches_spreadsheet();
    for (guint taken = ROWS_AT_ONCE; taken == ROWS_AT_ONCE; limit -= taken) {
        g_autoptr(GPtrArray) records = take_matches(filter, ledger, MIN(limit, ROWS_AT_ONCE));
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
        puts("That event or season has no such match.");
    else if (bot)
        print_safely(stdout, "%s has no matches yet.\n", bot);
    else
        puts("No matches yet. Play one: botarena match rusher kiter");
    if (records->len < total)
        printf("%u of %" G_GINT64_FORMAT " matches; --limit shows more.\n", records->len, total);
}

bool run_matches(Invocation *invocation, GError **error) {
    g_autofree char *bot_id = NULL;
    g_auto(MatchFilter) filter = {0};
    if (!check_only_one(invocation, OPTION_CSV, OPTION_JSON, error) ||
        !read_filter(&filter, invocation, &bot_id, error))
        return false;
    Ledger *ledger = invocation->ledger.ledger;
    if (option_given(invocation, OPTION_CSV))
        return print_csv(&filter, ledger, option_number(invocation, OPTION_LIMIT, G_MAXINT64),
                         error);
    g_autoptr(GPtrArray) records =
        take_matches(&filter, ledger, option_number(invocation, OPTION_LIMIT, LISTED));
    gint64 total = ledger_count_matches(ledger, &filter);
    if (!ledger_ok(ledger, error))
        return false;
    if (!print_json(invocation, json_pack("{sI so}", "total", (json_int_t)total, "matches",
                                          matches_json(records, ledger_home(ledger)))))
        print_listing(records, total, &filter, option_text(invocation, OPTION_BOT, NULL));
    return true;
}
