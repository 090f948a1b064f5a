#include "site_files.h"

/* A task for the thread pool: to make the files that the site lacks for one match. */
typedef struct {
    Replay *replay;
    MatchCaptions captioned;
    char *stamp;
    GPtrArray *kinds, *names, *contents; /* with one item for each file */
    GError *failure;
} Order;

/* Returns the stamp of a match's files, which are made again only when the stamp changes. A match
 * itself never changes, so the stamp covers only botarena's version, the viewer and the
 * captions. */
static char *match_stamp(const MatchCaptions *captioned) {
    return g_strdup_printf("%s %s %.16s", BOTARENA_VERSION, export_edition(), captioned->stamp);
}

static char *match_file(const MatchRecord *record, const FileKind *kind) {
    return g_strdup_printf("files/%s.%s", match_record_slug(record), kind->ending);
}

static bool has_kind(const Site *site, const MatchRecord *record, const FileKind *kind) {
    return kind->among <= visit_files(&site->visit, record->id);
}

bool site_has_match_files(const Site *site, const MatchRecord *record) {
    g_auto(MatchCaptions) captioned = captions_for_file(&site->visit, record);
    g_autofree char *stamp = match_stamp(&captioned);
    bool published = true;
    for (const FileKind *kind = FILE_KINDS; published && kind->ending; kind++) {
        g_autofree char *name = match_file(record, kind);
        published = !has_kind(site, record, kind) || site_folder_has(site->folder, name, stamp);
    }
    return published;
}

Replay *site_read_replay(const Site *site, const MatchRecord *record, GError **error) {
    g_autofree char *path = g_strdup_printf("%s/files/%s.json.gz", site->plan->folder, record->id);
    Replay *replay = replay_read_file(path, error);
    if (replay)
        public_redact_replay(replay, record);
    return replay;
}

static void order_free(Order *order) {
    g_clear_pointer(&order->replay, replay_free);
    match_captions_clear(&order->captioned);
    g_free(order->stamp);
    g_ptr_array_unref(order->kinds);
    g_ptr_array_unref(order->names);
    g_ptr_array_unref(order->contents);
    g_clear_error(&order->failure);
    g_free(order);
}
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Order, order_free)

static Order *order_new(const Site *site, const MatchRecord *record) {
    Order *order = g_new(Order, 1);
    *order = (Order){.captioned = captions_for_file(&site->visit, record),
                     .kinds = g_ptr_array_new(),
                     .names = g_ptr_array_new_with_free_func(g_free),
                     .contents = g_ptr_array_new_with_free_func((GDestroyNotify)g_bytes_unref)};
    order->stamp = match_stamp(&order->captioned);
    return order;
}

static void fill_order(void *data, void *filled) {
    Order *order = data;
    for (guint i = 0; i < order->kinds->len && !order->failure; i++)
        g_ptr_array_add(order->contents, page_file(order->replay, &order->captioned.captions,
                                                   order->kinds->pdata[i], &order->failure));
    g_async_queue_push(filled, order);
}

FileMakers file_makers_start(const Site *site) {
    FileMakers makers = {.site = site,
                         .filled = g_async_queue_new_full((GDestroyNotify)order_free)};
    makers.threads =
        g_thread_pool_new(fill_order, makers.filled, (int)g_get_num_processors(), TRUE, NULL);
    return makers;
}

static bool put_next(FileMakers *makers, GError **error) {
    g_autoptr(Order) order = g_async_queue_pop(makers->filled);
    makers->awaited--;
    if (order->failure) {
        g_propagate_error(error, g_steal_pointer(&order->failure));
        return false;
    }
    for (guint i = 0; i < order->names->len; i++)
        if (!site_folder_put(makers->site->folder, order->names->pdata[i],
                             order->contents->pdata[i], order->stamp, error))
            return false;
    return true;
}

bool file_makers_add(FileMakers *makers, const MatchRecord *record, GError **error) {
    const Site *site = makers->site;
    g_autoptr(Order) order = order_new(site, record);
    for (const FileKind *kind = FILE_KINDS; kind->ending; kind++) {
        g_autofree char *name = match_file(record, kind);
        if (!has_kind(site, record, kind))
            continue;
        if (site_folder_has(site->folder, name, order->stamp)) {
            site_folder_keep(site->folder, name);
            continue;
        }
        g_ptr_array_add(order->kinds, (void *)kind);
        g_ptr_array_add(order->names, g_steal_pointer(&name));
    }
    if (order->kinds->len == 0)
        return true;
    order->replay = visit_replay(&site->visit, record, NULL);
    if (!order->replay && !(order->replay = site_read_replay(site, record, error)))
        return false;
    g_thread_pool_push(makers->threads, g_steal_pointer(&order), NULL);
    /* Each order holds a replay in memory. So if more than two orders per thread are outstanding,
     * wait for one to finish and write its files. */
    return ++makers->awaited <= 2 * g_thread_pool_get_max_threads(makers->threads) ||
           put_next(makers, error);
}

bool file_makers_wait(FileMakers *makers, GError **error) {
    while (makers->awaited > 0)
        if (!put_next(makers, error))
            return false;
    return true;
}

void file_makers_clear(FileMakers *makers) {
    g_thread_pool_free(makers->threads, FALSE, TRUE);
    g_async_queue_unref(makers->filled);
}
