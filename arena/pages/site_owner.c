#include "site_owner.h"

#include "ledger/bots.h"
#include "ledger/events.h"
#include "ledger/matches.h"
#include "support/files.h"
#include "support/text.h"

#include <string.h>

enum { PAGE_MOST_BYTES = 64 << 20 };

static bool has_bot(Ledger *ledger, const SiteFolder *folder, const char *id) {
    g_autoptr(SubmittedBot) bot = ledger_find_bot(ledger, id);
    return bot != NULL;
}

static bool has_match(Ledger *ledger, const SiteFolder *folder, const char *id) {
    g_autoptr(MatchRecord) record = ledger_find_match(ledger, id, NULL);
    return record != NULL;
}

/* Returns true if the site's event `id` is also the ledger's event `id`. Every arena numbers its
 * events from 1, so a shared id is not enough: the published page must also show the name and the
 * date of the ledger's event. */
static bool has_event(Ledger *ledger, const SiteFolder *folder, const char *id) {
    g_autoptr(Event) event = ledger_find_event(ledger, g_ascii_strtoll(id, NULL, 10), NULL);
    g_autofree char *path = g_strdup_printf("%s/event/%s.html", folder->path, id);
    g_autoptr(GBytes) page = event ? file_read(path, PAGE_MOST_BYTES, NULL) : NULL;
    g_autofree char *title = page ? g_markup_printf_escaped("<title>%s · ", event->name) : NULL;
    return page && strstr(g_bytes_get_data(page, NULL), title) &&
           strstr(g_bytes_get_data(page, NULL), text_of_time(event->played_at).day);
}

/* The ids of bots and matches are random, so a single published id that the ledger knows proves
 * that the site belongs to this arena. */
static bool shows_own_arena(Ledger *ledger, const SiteFolder *folder) {
    static const struct {
        const char *start;
        bool (*has)(Ledger *ledger, const SiteFolder *folder, const char *id);
    } KINDS[] = {{"bots/", has_bot}, {"files/", has_match}, {"event/", has_event}};
    bool has_strangers = false;
    for (size_t kind = 0;
         kind < G_N_ELEMENTS(KINDS) && !(has_strangers && KINDS[kind].has == has_event); kind++) {
        g_autoptr(GPtrArray) names = site_folder_list(folder, KINDS[kind].start);
        for (guint i = 0; i < names->len; i++) {
            g_autofree char *id = g_strndup(names->pdata[i], strcspn(names->pdata[i], "./"));
            if (KINDS[kind].has(ledger, folder, id))
                return true;
            has_strangers = true;
        }
    }
    return !has_strangers;
}

bool site_check_owner(Ledger *ledger, const SiteFolder *folder, GError **error) {
    g_autofree char *own = ledger_arena_id(ledger);
    const char *recorded = site_folder_arena(folder);
    bool is_own = recorded ? g_strcmp0(own, recorded) == 0 : shows_own_arena(ledger, folder);
    return ledger_ok(ledger, error) &&
           (is_own || fail(error, FAILURE_USAGE,
                           "the site in %s is of another arena than the one in %s, and was left as "
                           "it is: check --home, or give --force to replace it",
                           folder->path, ledger_home(ledger)));
}
