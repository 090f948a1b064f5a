#include "events/roster.h"

#include "arrivals.h"
#include "bots/local.h"
#include "ledger/bots.h"
#include "ledger/events.h"
#include "ledger/shown.h"
#include "ledger/sources.h"
#include "support/stop.h"
#include "support/text.h"

#include <string.h>

/* This many of the newest events are searched for an earlier commit of each URL. */
enum { EVENTS_COMPARED = 20 };

Roster roster_begin(void) {
    return (Roster){.entries = entries_new(), .bots = bot_list_new(), .problems = texts_new()};
}

void roster_clear(Roster *roster) {
    g_ptr_array_unref(roster->entries);
    g_ptr_array_unref(roster->bots);
    g_ptr_array_unref(roster->problems);
}

/* Returns the sign-ups with repeats removed. A repeat is a sign-up that has no entrant name, and
 * names the same bot as an earlier such sign-up. The returned array borrows its elements. */
static GPtrArray *without_repeats(const GPtrArray *sign_ups, GPtrArray *problems) {
    GPtrArray *kept = g_ptr_array_new();
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) repeated = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < sign_ups->len; i++) {
        SignUp *sign_up = sign_ups->pdata[i];
        if (sign_up->entrant || !sign_up->bot || g_hash_table_add(seen, sign_up->bot))
            g_ptr_array_add(kept, sign_up);
        else if (g_hash_table_add(repeated, sign_up->bot))
            texts_add(problems, "%s is named more than once: it plays as one entrant",
                      sign_up->bot);
    }
    return kept;
}

/* Returns the name to show for an entry. A fetched bot that declares no name is called
 * OWNER/REPOSITORY, because most repositories are just called "bot". */
static char *entrant_name(const Arrival *arrival, guint number) {
    const SignUp *sign_up = arrival->sign_up;
    const Bot *bot = arrival->fetched.bot;
    const char *repository = arrival->repo.repository;
    if (sign_up->entrant)
        return g_strdup(sign_up->entrant);
    if (repository &&
        (!bot || (bot->undeclared && g_str_equal(strrchr(repository, '/') + 1, bot->name))))
        return text_line(strchr(repository, '/') + 1, NAME_MOST_CHARACTERS);
    if (bot)
        return g_strdup(bot->name);
    g_autofree char *last =
        sign_up->bot && !arrival->is_url ? g_path_get_basename(sign_up->bot) : NULL;
    return last ? text_line(last, NAME_MOST_CHARACTERS) : g_strdup_printf("entry %u", number);
}

/* Records the entry's URL and commit. A rejected URL may hold a password, so it is not recorded. */
static void note_origin(Entry *entry, const Arrival *arrival, Ledger *ledger) {
    const Bot *bot = arrival->fetched.bot;
    g_autoptr(SubmittedBot) submitted = bot && bot->id ? ledger_find_bot(ledger, bot->id) : NULL;
    const char *commit = bot ? bot->commit : arrival->fetched.commit;
    entry->url = g_strdup(submitted         ? submitted->url
                          : arrival->is_url ? arrival->repo.url
                                            : arrival->sign_up->bot);
    entry->commit = g_strdup(submitted ? submitted->commit : commit && *commit ? commit : NULL);
}

static char *declared_model(const Arrival *arrival) {
    const Bot *bot = arrival->fetched.bot;
    char *llm = bot || arrival->is_url || !arrival->sign_up->bot
                    ? g_strdup(bot ? bot->llm : arrival->fetched.llm)
                    : model_declared_in(arrival->sign_up->bot);
    return llm ? llm : g_strdup("");
}

static void add_arrival(Roster *roster, Arrival *arrival, Ledger *ledger) {
    Entry *entry = entries_add(roster->entries);
    Bot *bot = arrival->fetched.bot;
    entry->who = (Identity){.name = entrant_name(arrival, roster->entries->len),
                            .llm = declared_model(arrival)};
    note_origin(entry, arrival, ledger);
    g_ptr_array_add(roster->bots, g_steal_pointer(&arrival->fetched.bot));
    if (!bot) {
        g_assert(arrival->problem);
        bool named = arrival->sign_up->entrant || !entry->url;
        entry_fail(entry, arrival->problem->message);
        texts_add(roster->problems, "%s%s%s", named ? entry->who.name : "", named ? ": " : "",
                  arrival->problem->message);
        roster->unreachable += arrival->unreachable;
        return;
    }
    entry->who.id = g_strdup(bot->id);
    entry->who.source_hash = g_strdup(bot->source_hash);
    entry->bot_name = bot->name;
    bot->name = g_strdup(entry->who.name); /* so that its matches show the entrant's name */
}

/* Gives each entry a label. The label is the entry's name, followed by its id or origin if another
 * entry has the same name. */
static void label_entries(const Roster *roster) {
    g_autoptr(GHashTable) uses = g_hash_table_new(g_str_hash, g_str_equal);
    for (int i = 0; i < (int)roster->entries->len; i++) {
        char *name = entry_at(roster->entries, i)->who.name;
        g_hash_table_insert(uses, name,
                            GINT_TO_POINTER(GPOINTER_TO_INT(g_hash_table_lookup(uses, name)) + 1));
    }
    for (int i = 0; i < (int)roster->entries->len; i++) {
        Entry *entry = entry_at(roster->entries, i);
        const Bot *bot = roster->bots->pdata[i];
        const char *origin = bot ? bot->origin : entry->url;
        Identity *who = &entry->who;
        if (GPOINTER_TO_INT(g_hash_table_lookup(uses, who->name)) == 1 || !origin)
            who->label = g_strdup(who->name);
        else
            who->label = g_strdup_printf(who->id ? "%s #%s" : "%s (%s)", who->name,
                                         who->id ? who->id : origin);
    }
}

/* Removes from `waiting` the entries that were also in `event`, and reports each entry whose commit
 * has changed since then. */
static void compare_commits(const Event *event, GHashTable *waiting, GPtrArray *problems) {
    for (int i = 0; i < event->entrants; i++) {
        const Entry *before = entry_at(event->entries, i);
        g_autofree char *key = g_strjoin(" ", before->who.label, before->url, NULL);
        const Entry *now = before->commit ? g_hash_table_lookup(waiting, key) : NULL;
        if (now && !g_str_equal(now->commit, before->commit))
            texts_add(problems,
                      "%s is now at commit %.10s, and was at %.10s in the event '%s'. To play "
                      "the versions of that event, give --entrants %d",
                      now->who.label, now->commit, before->commit, event->name, (int)event->id);
        if (now)
            g_hash_table_remove(waiting, key);
    }
}

static void tell_of_later_commits(const Roster *roster, Ledger *ledger) {
    g_autoptr(GHashTable) waiting = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (int i = 0; i < (int)roster->entries->len; i++) {
        Entry *entry = entry_at(roster->entries, i);
        if (entry->commit)
            g_hash_table_insert(waiting, g_strjoin(" ", entry->who.label, entry->url, NULL), entry);
    }
    g_autoptr(GPtrArray) events = ledger_list_events(ledger);
    for (guint i = 0; i < MIN(events->len, EVENTS_COMPARED) && g_hash_table_size(waiting) > 0;
         i++) {
        g_autoptr(Event) event = ledger_find_event(ledger, ((Event *)events->pdata[i])->id, NULL);
        if (event)
            compare_commits(event, waiting, roster->problems);
    }
}

bool roster_gather(Roster *roster, const Lookup *lookup, const GPtrArray *sign_ups,
                   GError **error) {
    Ledger *ledger = lazy_ledger_open(lookup->ledger, error);
    if (!ledger)
        return false;
    g_autoptr(GPtrArray) distinct = without_repeats(sign_ups, roster->problems);
    g_autoptr(GArray) arrivals = arrivals_await(lookup, distinct);
    if (stop_requested())
        return fail(error, FAILURE_HOST, "it was interrupted");
    for (guint i = 0; i < arrivals->len; i++) {
        Arrival *arrival = &g_array_index(arrivals, Arrival, i);
        if (arrival->problem && failure_of(arrival->problem) == FAILURE_USAGE)
            return fail(error, FAILURE_USAGE, "%s", arrival->problem->message);
        add_arrival(roster, arrival, ledger);
    }
    label_entries(roster);
    tell_of_later_commits(roster, ledger);
    return ledger_ok(ledger, error);
}

static bool inherit_entry(Roster *roster, Ledger *ledger, const Entry *old, GError **error) {
    bool failed = old->status == ENTRY_FAILED;
    Bot *bot = failed ? NULL : ledger_load_bot(ledger, &old->who, error);
    *entries_add(roster->entries) = (Entry){.who = identity_copy(&old->who),
                                            .bot_name = g_strdup(old->bot_name),
                                            .url = g_strdup(old->url),
                                            .commit = g_strdup(old->commit),
                                            .problem = g_strdup(old->problem),
                                            .status = failed ? ENTRY_FAILED : ENTRY_ENTERED,
                                            .place = 0,
                                            .standing = NOBODY,
                                            .twin = NOBODY};
    g_ptr_array_add(roster->bots, bot);
    return failed || bot;
}

bool roster_inherit(Roster *roster, Ledger *ledger, const Event *event, int top, GError **error) {
    if (top > 0 && event->standings->len == 0)
        return fail(error, FAILURE_USAGE,
                    "--top needs standings, and in the event '%s' nobody played", event->name);
    g_autoptr(GPtrArray) sorted = event_entries_by_place(event);
    for (int i = 0; i < (int)sorted->len; i++) {
        const Entry *entry = entry_at(sorted, i);
        if (top > 0 && i == top && entry->place == entry_at(sorted, i - 1)->place)
            texts_add(roster->problems,
                      "%s shares place %d, and is cut by --top %d: among entrants with the same "
                      "place, the HP margin decides, then the name; among entrants with the same "
                      "code, the roster's order decides",
                      entry->who.label, entry->place, top);
        if (top > 0 && (i == top || !entry->place))
            break;
        if (ledger_is_retired_entrant(ledger, &entry->who))
            texts_add(roster->problems, "an entrant that was retired is left out: %s",
                      entry->who.label);
        else if (!inherit_entry(roster, ledger, entry, error))
            return false;
    }
    return true;
}

bool roster_check_whole(const Roster *roster, GError **error) {
    return roster->unreachable == 0 ||
           fail(
               error, FAILURE_HOST,
               "%d entrant%s could not be fetched, through no fault of theirs, so the event is not "
               "complete or saved: run it again later, or give --force to save them as failed",
               roster->unreachable, plural(roster->unreachable));
}
