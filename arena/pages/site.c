#include "site_matches.h"

#include "ledger/bots.h"
#include "ledger/events.h"
#include "site_owner.h"
#include "support/text.h"

/* A site whose size limit is below this offers no tries, because the files that tries need would
 * leave too little room for matches. */
enum { LEAST_BYTES_FOR_TRIES = 20 * 1000 * 1000 };

/* Writes a page and, if `paged` is true, its continuation pages (/2, /3 and so on). */
static bool put_pages(Site *site, const char *section, const char *id, bool paged, GError **error) {
    for (int page = 1;; page++) {
        g_autofree char *first = g_build_filename(section, id, NULL);
        g_autofree char *path = page == 1 ? g_strdup(first) : g_strdup_printf("%s/%d", first, page);
        g_autofree char *name = g_strconcat(*path ? path : "index", ".html", NULL);
        g_autoptr(GBytes) content =
            page == 1 || paged ? page_render(&site->visit, path, error) : NULL;
        if (!content)
            return !*error;
        if (!site_folder_put(site->folder, name, content, "", error))
            return false;
    }
}

/* Writes a document, such as a feed, whose path is also its file name. `id` is the id of the bot
 * that the document belongs to, or NULL for the whole arena. */
static bool put_document(Site *site, const char *id, const char *name, GError **error) {
    g_autofree char *path = id ? g_build_filename("bots", id, name, NULL) : g_strdup(name);
    g_autoptr(GBytes) content = page_render(&site->visit, path, error);
    return content ? site_folder_put(site->folder, path, content, "", error) : !*error;
}

static bool put_asset(Site *site, const char *asset, GError **error) {
    g_autofree char *name = g_strconcat("static/", asset, NULL);
    g_autoptr(GBytes) content = page_asset(&site->visit, asset);
    return !content || site_folder_put(site->folder, name, content, "", error);
}

static bool put_fixed_files(Site *site, GError **error) {
    g_autoptr(GPtrArray) paths = page_site_paths();
    g_autoptr(GBytes) rules = page_for_models(&site->visit);
    g_autoptr(GBytes) nothing = g_bytes_new_static("", 0);
    bool put = site_folder_put(site->folder, "llms.txt", rules, "", error) &&
               site_folder_put(site->folder, ".nojekyll", nothing, "", error) &&
               put_pages(site, "", NULL, false, error) &&
               put_document(site, NULL, "feed.xml", error);
    for (size_t i = 0; put && i < paths->len; i++)
        put = put_pages(site, paths->pdata[i], NULL, true, error);
    g_autoptr(GPtrArray) assets = put ? page_asset_names(&site->visit, error) : NULL;
    for (guint i = 0; assets && put && i < assets->len; i++)
        put = put_asset(site, assets->pdata[i], error);
    return put && assets;
}

static bool put_ladder(Site *site, GError **error) {
    g_autoptr(GPtrArray) bots = ledger_list_bots(site->visit.ledger);
    g_autoptr(GList) models = g_hash_table_get_keys(site->visit.board->by_model);
    bool put = true;
    for (size_t i = 0; put && i < bots->len; i++) {
        const char *id = ((SubmittedBot *)bots->pdata[i])->who.id;
        put = put_pages(site, "bots", id, true, error) &&
              put_pages(site, "versions", id, true, error) &&
              put_document(site, id, "feed.xml", error) &&
              put_document(site, id, "badge.svg", error);
    }
    for (const GList *model = models; put && model; model = model->next)
        put = put_pages(site, "model", model->data, true, error);
    for (int season = 1; put && season < site->visit.board->season; season++) {
        g_autofree char *id = g_strdup_printf("%d", season);
        put = put_pages(site, "season", id, true, error);
    }
    return put;
}

static bool put_event(Site *site, gint64 number, GError **error) {
    g_autofree char *id = g_strdup_printf("%d", (int)number);
    g_autoptr(Event) event = NULL;
    site->visit.event = visit_event(&site->visit, id, &event);
    bool put = put_pages(site, "event", id, true, error) &&
               put_pages(site, "entrants", id, false, error) &&
               put_pages(site, "bracket", id, false, error);
    for (int i = 0; put && event && i < event->entrants; i++) {
        g_autofree char *entry = g_strdup_printf("%s-%d", id, i + 1);
        put = put_pages(site, "entrant", entry, true, error);
    }
    site->visit.event = NULL;
    return put;
}

static bool put_events(Site *site, GError **error) {
    g_autoptr(GPtrArray) events = ledger_list_public_events(site->visit.ledger);
    bool put = true;
    for (size_t i = 0; put && i < events->len; i++)
        put = put_event(site, ((Event *)events->pdata[i])->id, error);
    return put;
}

static bool put_match(Site *site, FileMakers *makers, const MatchRecord *record, GError **error) {
    return file_makers_add(makers, record, error) &&
           put_pages(site, "matches", match_record_slug(record), false, error) &&
           put_pages(site, "watch", match_record_slug(record), false, error);
}

/* Writes the matches' pages and files. Call this last: a match needs a page for each slug that
 * links to it, and those slugs are collected while the other pages are written. */
static bool put_matches(Site *site, GError **error) {
    g_auto(FileMakers) makers = file_makers_start(site);
    bool put = true;
    for (size_t i = 0; put && i < site->visit.included->len; i++)
        put = put_match(site, &makers, site->visit.included->pdata[i], error);
    put = put && file_makers_wait(&makers, error);
    GHashTable *slugs = g_steal_pointer(&site->visit.slugs);
    g_autoptr(GList) sorted = g_list_sort(g_hash_table_get_keys(slugs), (GCompareFunc)strcmp);
    for (const GList *slug = sorted; put && slug; slug = slug->next) {
        g_autoptr(MatchRecord) record = visit_match(&site->visit, slug->data);
        if (!record)
            continue;
        g_free(record->slug);
        record->slug = g_strdup(slug->data); /* keep the linked slug, even if it is now redundant */
        put = put_match(site, &makers, record, error);
    }
    return put && file_makers_wait(&makers, error);
}

static bool write_at_most(guint matches, Ledger *ledger, const Board *board, const SitePlan *plan,
                          SiteCounts *counts, GError **error) {
    g_auto(SiteFolder) folder = site_folder_open(plan->folder, counts);
    if (!plan->forced && !site_check_owner(ledger, &folder, error))
        return false;
    g_autofree char *arena = ledger_arena_id(ledger);
    site_folder_set_arena(&folder, arena);
    g_autoptr(Past) past = past_new();
    Site site = {.plan = plan,
                 .folder = &folder,
                 .visit = {.ledger = ledger,
                           .board = board,
                           .base_url = plan->base_url,
                           .closed = true,
                           .hosts = "",
                           .past = past,
                           .brand = *plan->brand,
                           .entry_url = plan->entry_url,
                           .try_mode = plan->has_tries ? TRIES_IN_BROWSER : TRIES_OFF,
                           .public_url = *plan->base_url ? plan->base_url : NULL}};
    g_autoptr(GHashTable) files = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GHashTable) slugs = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    site.visit.files = files;
    site.visit.slugs = slugs;
    g_autoptr(GPtrArray) included = site_choose_matches(&site, matches);
    g_autoptr(GHashTable) by_id = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < included->len; i++)
        g_hash_table_insert(by_id, ((MatchRecord *)included->pdata[i])->id, included->pdata[i]);
    site.visit.included = included;
    site.visit.included_by_id = by_id;
    counts->matches = (int)included->len;
    bool whole = put_fixed_files(&site, error) && put_ladder(&site, error) &&
                 put_events(&site, error) && put_matches(&site, error);
    bool finished = site_folder_finish(&folder, whole, error);
    counts->bytes = site_folder_bytes(&folder);
    return finished;
}

/* A match's size is known only after its files are written, so a site that turns out too large is
 * written again with fewer matches. */
static bool write_within_size(Ledger *ledger, const SitePlan *plan, SiteCounts *counts,
                              GError **error) {
    const double margin = 0.97;
    g_autoptr(Board) board = board_make(ledger, error);
    if (!board || !write_at_most(G_MAXINT, ledger, board, plan, counts, error))
        return false;
    while ((double)counts->bytes > plan->most_bytes) {
        SiteCounts before = *counts;
        if (before.matches == 0)
            return fail(error, FAILURE_INPUT,
                        "%s takes %" G_GINT64_FORMAT
                        " bytes without any replay, which is over --max-size",
                        plan->folder, before.bytes);
        g_ptr_array_set_size(plan->problems, 0);
        if (!write_at_most(
                (guint)(margin * before.matches * plan->most_bytes / (double)before.bytes), ledger,
                board, plan, counts, error))
            return false;
        counts->written += before.written;
        counts->removed += before.removed;
        counts->left_out = before.left_out + before.matches - counts->matches;
    }
    return true;
}

bool site_write(Ledger *ledger, const SitePlan *plan, SiteCounts *counts, GError **error) {
    SitePlan fitting = *plan;
    fitting.has_tries &= plan->most_bytes >= LEAST_BYTES_FOR_TRIES;
    bool written = write_within_size(ledger, &fitting, counts, error);
    if (fitting.has_tries != plan->has_tries)
        texts_add(plan->problems, "try.html takes 6 MB, so it is left out with a --max-size under "
                                  "20M. `try: off` in arena.yaml ends this warning");
    return written;
}
