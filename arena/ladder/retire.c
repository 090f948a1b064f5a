#include "ladder/retire.h"

#include "bots/examples.h"
#include "ledger/bots.h"
#include "ledger/events.h"
#include "ledger/home.h"
#include "ledger/jobs.h"
#include "support/stop.h"
#include "support/text.h"
#include <time.h>

enum { MOST_WAIT_SECONDS = 300 };

static bool answers_to(const Entry *entry, const char *word) {
    return g_ascii_strcasecmp(word, entry->who.name) == 0 || g_strcmp0(word, entry->url) == 0 ||
           g_strcmp0(word, entry->who.id) == 0;
}

/* Returns the index of the entry that `word` names, or NOBODY with an error. */
static int find_entrant(const Event *event, const char *word, GError **error) {
    g_autofree const char **labels = g_new(const char *, event->entrants + 1);
    int found = NOBODY, count = 0;
    for (int i = 0; i < event->entrants; i++) {
        const Entry *entry = entry_at(event->entries, i);
        if (g_str_equal(word, labels[i] = entry->who.label))
            return i;
        count += answers_to(entry, word);
        found = answers_to(entry, word) ? i : found;
    }
    g_autofree char *suggestion = text_suggestion(word, labels, event->entrants);
    if (count > 1)
        failure_set(error, FAILURE_USAGE,
                    "%d entrants of '%s' match '%s': give one entrant's whole label, such as '%s'",
                    count, event->name, word, labels[found]);
    else if (count == 0)
        failure_set(error, FAILURE_INPUT, "the event '%s' has no entrant '%s'.%s", event->name,
                    word, suggestion);
    return count == 1 ? found : NOBODY;
}

bool retirement_add_entrant(Retirement *retirement, Ledger *ledger, const char *word,
                            GError **error) {
    int index = find_entrant(retirement->event, word, error);
    if (index == NOBODY)
        return false;
    const char *id = entry_at(retirement->event->entries, index)->who.id;
    SubmittedBot *bot = id ? ledger_find_bot(ledger, id) : NULL;
    if (bot)
        g_ptr_array_add(retirement->bots, bot);
    g_array_append_vals(retirement->entries, &(int){index + 1}, 1);
    return true;
}

static bool is_of_whole_event(const Retirement *retirement) {
    return retirement->event && retirement->entries->len == 0;
}

Chosen retirement_choose(const Retirement *retirement, Ledger *ledger) {
    g_autoptr(GPtrArray) ids = g_ptr_array_new(), names = built_in_names(),
                         examples = bot_list_new();
    for (guint i = 0; i < names->len; i++)
        g_ptr_array_add(examples, bot_from_example(names->pdata[i]));
    for (guint i = 0; i < retirement->bots->len; i++)
        g_ptr_array_add(ids, ((SubmittedBot *)retirement->bots->pdata[i])->who.id);
    return ledger_choose(ledger, &(Choice){.bot_ids = ids,
                                           .owner = retirement->owner,
                                           .event = retirement->event ? retirement->event->id : 0,
                                           .entries = retirement->entries,
                                           .examples = examples,
                                           .erases = retirement->erases});
}

bool retire_entrants(const Retirement *retirement, Ledger *ledger, bool retired, GError **error) {
    ledger_begin(ledger);
    ledger_retire_chosen_entries(ledger, retired);
    if (is_of_whole_event(retirement))
        ledger_retire_event(ledger, retirement->event->id, retired);
    return ledger_commit(ledger, error);
}

bool retire_before_erasing(const Retirement *retirement, Ledger *ledger, GError **error) {
    ledger_begin(ledger);
    ledger_retire_chosen_bots(ledger);
    if (retirement->owner)
        g_ptr_array_unref(ledger_retire_owner(ledger, retirement->owner, true));
    if (!ledger_commit(ledger, error) || !retire_entrants(retirement, ledger, true, error))
        return false;
    gint64 began = time(NULL);
    while (home_is_served(ledger_home(ledger)) && ledger_count_jobs_under_way(ledger, began) > 0) {
        if (time(NULL) - began > MOST_WAIT_SECONDS || stop_requested())
            return fail(error, FAILURE_HOST, "the server is still playing earlier jobs");
        g_usleep(G_USEC_PER_SEC / 10);
    }
    return ledger_ok(ledger, error);
}

int retire_bots(Ledger *ledger, GPtrArray *bots, const char *owner, bool retired, GError **error) {
    ledger_begin(ledger);
    for (guint i = 0; i < bots->len; i++)
        ledger_retire_bot(ledger, ((SubmittedBot *)bots->pdata[i])->who.id, retired);
    g_autoptr(GPtrArray) ids = owner ? ledger_retire_owner(ledger, owner, retired) : texts_new();
    for (guint i = 0; i < ids->len; i++) {
        SubmittedBot *bot = ledger_find_bot(ledger, ids->pdata[i]);
        if (bot)
            g_ptr_array_add(bots, bot);
    }
    return ledger_commit(ledger, error) ? (int)ids->len : -1;
}

char *retire_suggest_owner(Ledger *ledger, const char *owner) {
    g_autoptr(GPtrArray) bots = ledger_list_bots(ledger);
    g_autofree const char **owners = g_new(const char *, bots->len);
    for (guint i = 0; i < bots->len; i++)
        owners[i] = ((SubmittedBot *)bots->pdata[i])->owner;
    return text_suggestion(owner, owners, (int)bots->len);
}
