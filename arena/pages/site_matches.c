#include "site_matches.h"

#include "history.h"
#include "ledger/archive.h"
#include "ledger/bots.h"
#include "ledger/events.h"
#include "ledger/history.h"
#include "support/text.h"

#include <string.h>

enum { MOST_OF_AN_EVENT = 5000, BOTS_OF_A_SEASON = 10 };

/* Only this many top bots get a GIF of their best match, because one GIF takes as much space as all
 * the other files of ten matches. */
enum { BOTS_WITH_A_GIF = 10 };

typedef struct {
    const Site *site;
    GHashTable *seen; /* the numbers of the matches considered so far */
    GPtrArray *chosen;
} Choice;

static bool can_include(const Site *site, const MatchRecord *record) {
    g_autoptr(GBytes) content = NULL;
    g_autoptr(GError) damage = NULL;
    if (record->replay &&
        archive_check(site->visit.ledger, record->replay, record->replay_bytes, &content, &damage))
        return true;
    bool published = site_has_match_files(site, record);
    g_autoptr(Replay) copy = published ? NULL : site_read_replay(site, record, NULL);
    if (damage)
        texts_add(site->plan->problems, "%s: %s",
                  published || copy ? "a fight stays as it was published" : "a fight is left out",
                  damage->message);
    return published || copy;
}

/* Returns the Files level at which a match is already published. The match keeps at least that
 * level, since people may have linked to its files. With `drops_old`, returns the lowest level. */
static Files published_files(const Site *site, const char *id) {
    Files files = FILES_TO_WATCH;
    for (const FileKind *kind = FILE_KINDS; !site->plan->drops_old && kind->ending; kind++) {
        g_autofree char *name = g_strdup_printf("files/%s.%s", id, kind->ending);
        files = json_object_get(site->folder->before, name) ? MAX(files, kind->among) : files;
    }
    return files;
}

/* Adds the match to the site, unless it was already considered or its replay is unavailable. Takes
 * ownership of the record. */
static void consider(Choice *choice, MatchRecord *record, Files files) {
    bool is_new = g_hash_table_add(choice->seen, GSIZE_TO_POINTER(record->number));
    if (is_new)
        g_hash_table_insert(choice->site->visit.files, g_strdup(record->id),
                            GINT_TO_POINTER(MAX(files, published_files(choice->site, record->id))));
    if (!is_new || !can_include(choice->site, record)) {
        match_record_free(record);
        return;
    }
    record->replay = record->replay ? record->replay : g_strdup(""); /* the site has a replay */
    g_ptr_array_add(choice->chosen, record);
}

static int best_rank(const Site *site, const Entrant *entrant) {
    const Standing *standing = board_standing(site->visit.board, entrant->who.source_hash);
    return standing ? standing->rank : G_MAXINT;
}

static int by_rank(const void *a, const void *b, void *site) {
    int first = best_rank(site, a), second = best_rank(site, b);
    return (first > second) - (first < second);
}

static void free_list(void *list) {
    g_ptr_array_unref(list);
}

/* Considers each bot's best matches. These are preferred to its newest matches because they change
 * less between builds of the site. Every bot gets one match before any bot gets a second. */
static void consider_best(Choice *choice) {
    const Site *site = choice->site;
    g_autoptr(GArray) entrants = ledger_list_entrants(site->visit.ledger);
    g_autoptr(GPtrArray) lists = g_ptr_array_new_with_free_func(free_list);
    g_array_sort_with_data(entrants, by_rank, (void *)site);
    for (guint i = 0; i < entrants->len; i++)
        g_ptr_array_add(lists, ledger_best_matches(
                                   site->visit.ledger, g_array_index(entrants, Entrant, i).source,
                                   NULL, site->visit.board->rule_set, site->plan->replays_a_bot));
    for (int round = 0; round < site->plan->replays_a_bot; round++)
        for (guint i = 0; i < lists->len; i++)
            if (((GPtrArray *)lists->pdata[i])->len > 0)
                consider(choice, g_ptr_array_steal_index(lists->pdata[i], 0),
                         round == 0 && i < BOTS_WITH_A_GIF ? FILES_ALL : FILES_WITH_CARD);
}

/* Considers the matches that are already published, because people may have linked to them. */
static void consider_published(Choice *choice) {
    g_autoptr(GPtrArray) names = site_folder_list(choice->site->folder, "files/");
    for (guint i = 0; i < names->len; i++) {
        const char *name = names->pdata[i];
        g_autofree char *id = g_strndup(name, strcspn(name, "."));
        if (strchr(id, '-'))
            g_hash_table_add(choice->site->visit.slugs, g_strdup(id));
        MatchRecord *record = g_str_has_suffix(name, ".json.gz") && !strchr(id, '-')
                                  ? ledger_find_match(choice->site->visit.ledger, id, NULL)
                                  : NULL;
        if (record)
            consider(choice, record, FILES_TO_WATCH);
    }
}

/* Considers all the matches of a knockout, or the first few of each pairing in any other event. The
 * matches are taken seed by seed, so the limit of MOST_OF_AN_EVENT cuts the pairings evenly. They
 * get no pictures, which for so many matches would take hours and gigabytes. */
static void consider_event(Choice *choice, const Event *event) {
    const Site *site = choice->site;
    g_autoptr(GPtrArray) matches = ledger_event_matches(site->visit.ledger, event->id, 0);
    g_autoptr(GHashTable) counts = g_hash_table_new(NULL, NULL);
    int most = event->format == EVENT_KNOCKOUT ? G_MAXINT : site->plan->replays_a_bot;
    for (guint i = 0, taken = 0; i < matches->len && taken < MOST_OF_AN_EVENT; i++) {
        const EventMatch *match = matches->pdata[i];
        gsize low = (gsize)MIN(match->sources[0], match->sources[1]),
              high = (gsize)MAX(match->sources[0], match->sources[1]);
        void *pairing = GSIZE_TO_POINTER(high * high + low);
        int count = GPOINTER_TO_INT(g_hash_table_lookup(counts, pairing));
        MatchRecord *record =
            count < most ? ledger_match_numbered(site->visit.ledger, match->number) : NULL;
        if (!record)
            continue;
        g_hash_table_insert(counts, pairing, GINT_TO_POINTER(count + 1));
        consider(choice, record, FILES_TO_WATCH);
        taken++;
    }
}

/* Considers the latest wins of each of a past season's top bots. */
static void consider_season(Choice *choice, gint64 id) {
    const Site *site = choice->site;
    g_autoptr(SeasonStandings) past = visit_past_season(&site->visit, id, NULL);
    for (guint i = 0; past && i < MIN(past->bots->len, BOTS_OF_A_SEASON); i++) {
        g_auto(MatchFilter)
            filter = {.hashes = texts_new(),
                      .outcome = standing_at(past->bots, i)->record.wins ? "win" : NULL,
                      .season = id};
        texts_add(filter.hashes, "%s", standing_at(past->bots, i)->who.source_hash);
        g_autoptr(GPtrArray) records =
            ledger_list_matches(site->visit.ledger, &filter, site->plan->replays_a_bot);
        while (records->len > 0)
            consider(choice, g_ptr_array_steal_index(records, 0), FILES_TO_WATCH);
    }
}

/* Considers a bot's latest loss, and one match against each bot that has overtaken it in rank. */
static void consider_setbacks(Choice *choice, const Identity *who) {
    const Visit *visit = &choice->site->visit;
    g_auto(MatchFilter)
        filter = {.hashes = texts_new(), .outcome = "loss", .season = visit->board->season};
    texts_add(filter.hashes, "%s", who->source_hash);
    g_autoptr(GPtrArray) losses = ledger_list_matches(visit->ledger, &filter, 1);
    if (losses->len > 0)
        consider(choice, g_ptr_array_steal_index(losses, 0), FILES_TO_WATCH);
    g_autoptr(GPtrArray) passes = ledger_passes_of(visit->ledger, who->id);
    for (guint i = 0; i < passes->len; i++) {
        MatchRecord *record = history_meeting(visit, who->id, ((Move *)passes->pdata[i])->bot);
        if (record)
            consider(choice, record, FILES_TO_WATCH);
    }
}

static int newest_first(const void *a, const void *b) {
    gint64 first = (*(MatchRecord *const *)a)->number, second = (*(MatchRecord *const *)b)->number;
    return (first < second) - (first > second);
}

GPtrArray *site_choose_matches(const Site *site, guint most) {
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    Choice choice = {.site = site,
                     .seen = seen,
                     .chosen = g_ptr_array_new_with_free_func((GDestroyNotify)match_record_free)};
    consider_best(&choice);
    g_autoptr(GPtrArray) events = ledger_list_public_events(site->visit.ledger);
    for (guint i = 0; site->plan->replays_a_bot > 0 && i < events->len; i++)
        consider_event(&choice, events->pdata[i]);
    for (gint64 season = 1; season < site->visit.board->season; season++)
        consider_season(&choice, season);
    const GArray *bots = site->visit.board->bots;
    for (guint i = 0; site->plan->replays_a_bot > 0 && i < bots->len; i++)
        consider_setbacks(&choice, &standing_at(bots, i)->who);
    guint selected = choice.chosen->len;
    if (!site->plan->drops_old)
        consider_published(&choice);
    if (choice.chosen->len > selected)
        qsort(choice.chosen->pdata + selected, choice.chosen->len - selected, sizeof(void *),
              newest_first);
    g_ptr_array_set_size(choice.chosen, (int)MIN(choice.chosen->len, most));
    g_ptr_array_sort(choice.chosen, newest_first);
    return choice.chosen;
}
