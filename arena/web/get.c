/* Pages and files. */
#include "routes.h"
#include "support/embedded.h"

#include <microhttpd.h>
#include <string.h>

enum { MOST_WAITING_TO_DRAW = 6 };

#define TEXT "text/plain; charset=utf-8"

extern const EmbeddedFile API_FILES[];

static void refuse_as_missing(Exchange *exchange) {
    g_autofree char *last = g_path_get_basename(exchange->path);
    refuse(exchange, MHD_HTTP_NOT_FOUND,
           is_try_id(last)
               ? "There is nothing here. A try and its fights are kept only for a while."
               : "There is nothing here, or it was retired.");
}

/* A try changes without the ledger, so its pages are made each time. */
static GBytes *find_page(Exchange *exchange, const char *path, GError **error) {
    g_autofree char *last = g_path_get_basename(path);
    if (is_try_id(last))
        return page_render(&exchange->visit, path, error);
    Cache *cache = exchange->server->pages;
    g_autofree char *query = json_dumps(exchange->visit.fields, JSON_COMPACT | JSON_SORT_KEYS);
    g_autofree char *wanted = g_strdup_printf("%" G_GUINT64_FORMAT " %s %s %s", exchange->edition,
                                              exchange->visit.base_url, query, path);
    /* The cache counts only its values, and a query may be long. */
    g_autofree char *key = g_compute_checksum_for_string(G_CHECKSUM_SHA256, wanted, -1);
    GBytes *page = cache_get(cache, key);
    if (!page && (page = page_render(&exchange->visit, path, error)))
        cache_put(cache, key, page);
    return page;
}

static void answer_page(Exchange *exchange) {
    g_autofree char *path = g_strconcat(exchange->path, exchange->ends_in_slash ? "/" : "", NULL);
    g_autoptr(GError) error = NULL;
    GBytes *page = find_page(exchange, path, &error);
    if (page)
        reply_bytes(exchange, MHD_HTTP_OK, HTML, page);
    else if (error && failure_of(error) == FAILURE_USAGE)
        refuse(exchange, MHD_HTTP_BAD_REQUEST, "%s", error->message);
    else if (error)
        refuse_for_host(exchange, error);
    else
        refuse_as_missing(exchange);
}

/* One of a match's files. */
typedef struct {
    const MatchRecord *record;
    const FileKind *kind;
    const Billing *billing;
    const char *key; /* in the cache */
} Wanted;

static GBytes *make_file(Exchange *exchange, const Wanted *wanted, GError **error) {
    GBytes *file = cache_get(exchange->server->files, wanted->key);
    g_autoptr(Replay) replay = file ? NULL : visit_replay(&exchange->visit, wanted->record, error);
    if (replay && (file = page_file(replay, wanted->billing, wanted->kind, error)))
        cache_put(exchange->server->files, wanted->key, file);
    return file;
}

/* One at a time: a crowd that follows a new link then waits for one drawing, and has it from the
 * cache. */
static GBytes *draw_file(Exchange *exchange, const Wanted *wanted, GError **error) {
    Server *server = exchange->server;
    GBytes *file = cache_get(server->files, wanted->key);
    if (g_atomic_int_add(&server->waiting_to_draw, 1) < MOST_WAITING_TO_DRAW && !file) {
        g_mutex_lock(&server->drawing);
        file = make_file(exchange, wanted, error);
        g_mutex_unlock(&server->drawing);
    }
    g_atomic_int_add(&server->waiting_to_draw, -1);
    return file;
}

static void name_file(Exchange *exchange, const MatchRecord *record, const FileKind *kind) {
    g_autoptr(Replay) outline = public_outline(record);
    g_autofree char *name = export_name(outline, record->id);
    g_snprintf(exchange->disposition, sizeof exchange->disposition, "%s; filename=\"%s.%s\"",
               kind->download ? "attachment" : "inline", name, kind->ending);
}

static void answer_file(Exchange *exchange, const char *name) {
    g_auto(GStrv) parts = g_strsplit(name, ".", 2);
    const FileKind *kind = FILE_KINDS;
    while (kind->ending && (g_strv_length(parts) != 2 || !g_str_equal(kind->ending, parts[1])))
        kind++;
    g_autoptr(MatchRecord) record = kind->ending ? visit_match(&exchange->visit, parts[0]) : NULL;
    if (!record || !record->replay) {
        refuse(exchange, record ? MHD_HTTP_GONE : MHD_HTTP_NOT_FOUND,
               record ? "That replay was pruned." : "There is no such match.");
        return;
    }
    g_auto(MatchBilling) billed = billing_for_file(&exchange->visit, record);
    g_autofree char *key = g_strjoin(" ", record->id, billed.stamp, kind->ending, NULL);
    g_autoptr(GError) error = NULL;
    GBytes *file = (kind->drawn ? draw_file : make_file)(
        exchange, &(Wanted){record, kind, &billed.billing, key}, &error);
    if (file) {
        reply_bytes(exchange, MHD_HTTP_OK, kind->type, file);
        name_file(exchange, record, kind);
    } else if (error) {
        refuse_for_host(exchange, error);
    } else {
        exchange->retry_seconds = 2;
        refuse(exchange, MHD_HTTP_SERVICE_UNAVAILABLE,
               "Too many pictures are being drawn. Try again in a moment.");
    }
}

bool answer_asset(Exchange *exchange) {
    if (!g_str_has_prefix(exchange->path, "static/"))
        return false;
    const char *name = exchange->path + strlen("static/");
    GBytes *asset = page_asset(name);
    exchange->lasting = asset != NULL;
    if (!asset)
        refuse_as_missing(exchange);
    else
        reply_bytes(exchange, MHD_HTTP_OK,
                    g_str_has_suffix(name, ".css")  ? "text/css; charset=utf-8"
                    : g_str_has_suffix(name, ".js") ? "text/javascript; charset=utf-8"
                                                    : "image/svg+xml",
                    asset);
    return true;
}

bool path_is_api(const char *path) {
    return g_str_has_prefix(path, "api/") || g_str_equal(path, "healthz");
}

void answer_get(Exchange *exchange) {
    const char *path = exchange->path;
    if (g_pattern_match_simple("api/*", path))
        answer_api(exchange, path + strlen("api/"));
    else if (g_pattern_match_simple("files/*", path))
        answer_file(exchange, path + strlen("files/"));
    else if (g_str_equal(path, "healthz"))
        answer_api(exchange, path);
    else if (g_str_equal(path, "robots.txt"))
        reply_bytes(exchange, MHD_HTTP_OK, TEXT, page_asset(path));
    else if (g_str_equal(path, "openapi.yaml"))
        reply_bytes(exchange, MHD_HTTP_OK, TEXT,
                    g_bytes_new_static(API_FILES->data, API_FILES->size));
    else if (g_str_equal(path, "llms.txt"))
        reply_bytes(exchange, MHD_HTTP_OK, TEXT, page_for_models(&exchange->visit));
    else
        answer_page(exchange);
}
