#include "pages/site.h"

#include "ledger/archive.h"
#include "ledger/bots.h"
#include "ledger/events.h"
#include "pages/board.h"
#include "support/files.h"
#include "support/text.h"

#include <string.h>
#include <unistd.h>

/* Maps each file of the site to a stamp of what it was made from. */
#define MANIFEST ".botarena-site.json"

/* A key of it while a run writes. After a killed run, files that it does not list may be ours too.
 */
#define UNFINISHED ".botarena-unfinished"

typedef struct {
    const SitePlan *plan;
    Visit visit;
    json_t *before, *now; /* manifests */
    SiteCounts *counts;
} Site;

static bool save_manifest(const Site *site, const json_t *manifest, GError **error) {
    g_autofree char *path = g_build_filename(site->plan->folder, MANIFEST, NULL);
    g_autofree char *text = json_dumps(manifest, JSON_INDENT(1) | JSON_SORT_KEYS);
    return file_write(path, text, strlen(text), error);
}

static bool mark_unfinished(const Site *site, GError **error) {
    g_autoptr(json_t) marked = json_copy(site->before);
    json_object_set_new(marked, UNFINISHED, json_string(""));
    return save_manifest(site, marked, error);
}

static bool put_file(Site *site, const char *name, GBytes *content, const char *stamp,
                     GError **error) {
    g_autofree char *path = g_build_filename(site->plan->folder, name, NULL);
    g_autofree char *folder = g_path_get_dirname(path);
    g_autoptr(GBytes) old = file_read(path, g_bytes_get_size(content), NULL);
    bool same = old && g_bytes_equal(old, content);
    if (!same && access(path, F_OK) == 0 && !json_object_get(site->before, name) &&
        !json_object_get(site->before, UNFINISHED))
        return fail(error, FAILURE_USAGE,
                    "%s was not written by botarena: move it away, or give another folder", path);
    json_object_set_new(site->now, name, json_string(stamp));
    site->counts->unchanged += same;
    return same ||
           (folder_make(folder, error) &&
            (site->counts->written++ > 0 || mark_unfinished(site, error)) &&
            file_write(path, g_bytes_get_data(content, NULL), g_bytes_get_size(content), error));
}

/* Writes a page, and with `paged` those that follow it. */
static bool put_pages(Site *site, const char *section, const char *id, bool paged, GError **error) {
    for (int page = 1;; page++) {
        g_autofree char *first = g_build_filename(section, id, NULL);
        g_autofree char *path = page == 1 ? g_strdup(first) : g_strdup_printf("%s/%d", first, page);
        g_autofree char *name = g_strconcat(*path ? path : "index", ".html", NULL);
        g_autoptr(GBytes) content =
            page == 1 || paged ? page_render(&site->visit, path, error) : NULL;
        if (!content)
            return !*error;
        if (!put_file(site, name, content, "", error))
            return false;
    }
}

/* A match never changes, so its files are made again only by a new release or when a bot is
 * retired. */
static char *match_stamp(const MatchRecord *record) {
    return g_strdup_printf("%s %d", BOTARENA_VERSION, public_hidden_sides(record));
}

static char *match_file(const MatchRecord *record, const FileKind *kind) {
    return g_strdup_printf("files/%s.%s", record->id, kind->ending);
}

static bool is_published(const Site *site, const MatchRecord *record, const FileKind *kind) {
    g_autofree char *stamp = match_stamp(record);
    g_autofree char *name = match_file(record, kind);
    g_autofree char *path = g_build_filename(site->plan->folder, name, NULL);
    return g_strcmp0(member_text(site->before, name), stamp) == 0 && access(path, F_OK) == 0;
}

static bool put_match(Site *site, const MatchRecord *record, GError **error) {
    g_autofree char *stamp = match_stamp(record);
    g_autoptr(Replay) replay = NULL;
    for (const FileKind *kind = FILE_KINDS; kind->ending; kind++) {
        g_autofree char *name = match_file(record, kind);
        if (is_published(site, record, kind)) {
            json_object_set_new(site->now, name, json_string(stamp));
            site->counts->unchanged++;
            continue;
        }
        replay = replay ? replay : visit_replay(&site->visit, record, error);
        g_autoptr(GBytes) content = replay ? page_file(replay, kind, error) : NULL;
        if (!content || !put_file(site, name, content, stamp, error))
            return false;
    }
    return put_pages(site, "matches", record->id, false, error);
}

static int newest_first(const void *a, const void *b) {
    gint64 first = (*(MatchRecord *const *)a)->number, second = (*(MatchRecord *const *)b)->number;
    return (first < second) - (first > second);
}

/* This is settled before any page is written, so that none links to a match that is left out. */
static bool can_include(const Site *site, const MatchRecord *record) {
    g_autoptr(GBytes) content = NULL;
    g_autoptr(GError) damage = NULL;
    if (archive_check(site->visit.ledger, record->replay, record->replay_bytes, &content, &damage))
        return true;
    bool published = true;
    for (const FileKind *kind = FILE_KINDS; kind->ending; kind++)
        published &= is_published(site, record, kind);
    g_prefix_error(&damage,
                   published ? "a fight stays as it was published: " : "a fight is left out: ");
    texts_add(site->plan->problems, "%s", damage->message);
    return published;
}

/* Each competitor's best matches: they change less from night to night than its newest. */
static GPtrArray *choose_matches(const Site *site) {
    Ledger *ledger = site->visit.ledger;
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    g_autoptr(GArray) entrants = ledger_list_entrants(ledger);
    GPtrArray *chosen = g_ptr_array_new_with_free_func((GDestroyNotify)match_record_free);
    for (guint i = 0; i < entrants->len; i++) {
        g_autoptr(GPtrArray) best =
            ledger_best_matches(ledger, g_array_index(entrants, Entrant, i).source,
                                site->visit.board->rule_set, site->plan->replays_a_bot);
        while (best->len > 0) {
            g_autoptr(MatchRecord) record = g_ptr_array_steal_index(best, 0);
            if (g_hash_table_add(seen, GSIZE_TO_POINTER(record->number)) &&
                can_include(site, record))
                g_ptr_array_add(chosen, g_steal_pointer(&record));
        }
    }
    g_ptr_array_sort(chosen, newest_first);
    return chosen;
}

static bool put_fixed_files(Site *site, GError **error) {
    static const char *const lists[] = {"leaderboard", "models", "matches", "events", "enter"};
    const char *prompt = site->visit.board->prompt;
    g_autoptr(GBytes) rules = g_bytes_new(prompt, strlen(prompt));
    g_autoptr(GBytes) nothing = g_bytes_new_static("", 0);
    bool put = put_file(site, "llms.txt", rules, "", error) &&
               put_file(site, ".nojekyll", nothing, "", error) &&
               put_pages(site, "", NULL, false, error);
    for (size_t i = 0; put && i < G_N_ELEMENTS(lists); i++)
        put = put_pages(site, lists[i], NULL, true, error);
    for (const char *const *asset = ASSET_NAMES; put && *asset; asset++) {
        g_autofree char *name = g_strconcat("static/", *asset, NULL);
        g_autoptr(GBytes) content = page_asset(*asset);
        put = put_file(site, name, content, "", error);
    }
    return put;
}

static bool put_everything(Site *site, GError **error) {
    g_autoptr(GPtrArray) bots = ledger_list_bots(site->visit.ledger);
    g_autoptr(GPtrArray) events = ledger_list_events(site->visit.ledger);
    bool put = put_fixed_files(site, error);
    for (size_t i = 0; put && i < bots->len; i++)
        put = put_pages(site, "bots", ((SubmittedBot *)bots->pdata[i])->who.id, true, error);
    for (size_t i = 0; put && i < events->len; i++) {
        g_autofree char *id = g_strdup_printf("%d", (int)((Event *)events->pdata[i])->id);
        put = put_pages(site, "event", id, true, error);
    }
    for (size_t i = 0; put && i < site->visit.included->len; i++)
        put = put_match(site, site->visit.included->pdata[i], error);
    return put;
}

static void remove_stale(Site *site) {
    const char *name;
    json_t *stamp;
    json_object_foreach(site->before, name, stamp) {
        g_autofree char *path = g_build_filename(site->plan->folder, name, NULL);
        if (!json_object_get(site->now, name) && !strstr(name, ".."))
            site->counts->removed += unlink(path) == 0;
    }
}

/* Such as a home that a mistyped `tournament` has just made. */
static bool check_not_emptied(Ledger *ledger, const SitePlan *plan, json_t *before,
                              GError **error) {
    g_autoptr(GPtrArray) bots = ledger_list_bots(ledger);
    g_autoptr(GPtrArray) events = ledger_list_events(ledger);
    const char *name;
    json_t *stamp;
    if (plan->forced)
        return true;
    json_object_foreach(before, name, stamp) {
        if ((g_str_has_prefix(name, "bots/") && bots->len == 0) ||
            (g_str_has_prefix(name, "event/") && events->len == 0))
            return fail(
                error, FAILURE_USAGE,
                "the site in %s has bots or events, and the arena in %s has none: check --home, or "
                "give --force to empty the site",
                plan->folder, ledger_home(ledger));
    }
    return true;
}

bool site_write(Ledger *ledger, const SitePlan *plan, SiteCounts *counts, GError **error) {
    g_autofree char *manifest_path = g_build_filename(plan->folder, MANIFEST, NULL);
    g_autoptr(json_t) before = json_load_file(manifest_path, 0, NULL);
    before = before ? before : json_object();
    g_autoptr(Board) board = board_make(ledger, error);
    if (!board || !check_not_emptied(ledger, plan, before, error))
        return false;
    g_autoptr(json_t) now = json_object();
    Site site = {plan, {ledger, board, plan->base_url, true, ""}, before, now, counts};
    g_autoptr(GPtrArray) included = choose_matches(&site);
    *counts = (SiteCounts){.matches = (int)included->len};
    site.visit.included = included;
    bool put = put_everything(&site, error);
    if (put)
        remove_stale(&site);
    else
        json_object_update_missing(now, before); /* so that a later run can still remove them */
    bool changed = counts->written > 0 || !json_equal(before, now);
    return (!changed || save_manifest(&site, now, put ? error : NULL)) && put;
}
