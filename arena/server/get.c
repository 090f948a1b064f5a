/* The GET handlers for pages and files. */
#include "handlers.h"

#include "ledger/tries.h"
#include "pages/browser_files.h"
#include "support/embedded.h"

#include <microhttpd.h>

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

/* Returns a page from the cache, or renders and caches it. A try's pages are never cached: the
 * cache key changes with the main ledger, and a try's progress is stored in a separate ledger. */
static GBytes *find_page(Exchange *exchange, const char *path, GError **error) {
    g_autofree char *last = g_path_get_basename(path);
    if (is_try_id(last))
        return page_render(&exchange->visitor.visit, path, error);
    Cache *cache = exchange->visitor.server->pages;
    g_autofree char *query =
        json_dumps(exchange->visitor.visit.fields, JSON_COMPACT | JSON_SORT_KEYS);
    g_autofree char *wanted =
        g_strdup_printf("%" G_GUINT64_FORMAT " %s %s %s", exchange->visitor.edition,
                        exchange->visitor.visit.base_url, query, path);
    /* Hash the key, because a query may be long and the cache's size limit counts only values. */
    g_autofree char *key = g_compute_checksum_for_string(G_CHECKSUM_SHA256, wanted, -1);
    GBytes *page = cache_get(cache, key);
    if (!page && (page = page_render(&exchange->visitor.visit, path, error)))
        cache_put(cache, key, page);
    return page;
}

void get_page(Exchange *exchange, const char *id) {
    g_autofree char *path = g_strconcat(exchange->path, exchange->ends_in_slash ? "/" : "", NULL);
    g_autoptr(GError) error = NULL;
    GBytes *page = find_page(exchange, path, &error);
    if (page)
        reply_bytes(exchange, MHD_HTTP_OK, page_type(path), page);
    else if (error && failure_of(error) == FAILURE_USAGE)
        refuse(exchange, MHD_HTTP_BAD_REQUEST, "%s", error->message);
    else if (error)
        reply_refusal(exchange, refusal_for_host(error));
    else
        refuse_as_missing(exchange);
}

/* A requested file of a match. */
typedef struct {
    const MatchRecord *record;
    const FileKind *kind;
    const Captions *captions;
    const char *key; /* the cache key */
} Wanted;

static GBytes *make_file(Exchange *exchange, const Wanted *wanted, GError **error) {
    GBytes *file = cache_get(exchange->visitor.server->files, wanted->key);
    g_autoptr(Replay) replay =
        file ? NULL : visit_replay(&exchange->visitor.visit, wanted->record, error);
    if (replay && (file = page_file(replay, wanted->captions, wanted->kind, error)))
        cache_put(exchange->visitor.server->files, wanted->key, file);
    return file;
}

/* Draws one file at a time. When many visitors follow a new link, the first request draws the file
 * and the others then find it in the cache. */
static GBytes *draw_file(Exchange *exchange, const Wanted *wanted, GError **error) {
    Server *server = exchange->visitor.server;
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

void get_file(Exchange *exchange, const char *name) {
    g_auto(GStrv) parts = g_strsplit(name, ".", 2);
    const FileKind *kind = FILE_KINDS;
    while (kind->ending && (g_strv_length(parts) != 2 || !g_str_equal(kind->ending, parts[1])))
        kind++;
    g_autoptr(MatchRecord) record =
        kind->ending ? visit_match(&exchange->visitor.visit, parts[0]) : NULL;
    if (!record || !record->replay) {
        refuse(exchange, record ? MHD_HTTP_GONE : MHD_HTTP_NOT_FOUND,
               record ? "That replay was pruned." : "There is no such match.");
        return;
    }
    g_auto(MatchCaptions) captioned = captions_for_file(&exchange->visitor.visit, record);
    g_autofree char *key = g_strjoin(" ", record->id, captioned.stamp, kind->ending, NULL);
    g_autoptr(GError) error = NULL;
    GBytes *file = (kind->drawn ? draw_file : make_file)(
        exchange,
        &(Wanted){.record = record, .kind = kind, .captions = &captioned.captions, .key = key},
        &error);
    if (file) {
        reply_bytes(exchange, MHD_HTTP_OK, kind->type, file);
        name_file(exchange, record, kind);
    } else if (error) {
        reply_refusal(exchange, refusal_for_host(error));
    } else {
        exchange->retry_seconds = 2;
        refuse(exchange, MHD_HTTP_SERVICE_UNAVAILABLE,
               "Too many pictures are being drawn. Try again in a moment.");
    }
}

static const char *type_of_asset(const char *name) {
    static const char *const types[][2] = {{".css", "text/css; charset=utf-8"},
                                           {".js", "text/javascript; charset=utf-8"},
                                           {".png", "image/png"},
                                           {".svg", "image/svg+xml"},
                                           {".html", HTML},
                                           {".txt", TEXT}};
    for (size_t i = 0; i < G_N_ELEMENTS(types); i++)
        if (g_str_has_suffix(name, types[i][0]))
            return types[i][1];
    return "application/octet-stream";
}

void get_asset(Exchange *exchange, const char *name) {
    GBytes *asset = page_asset(&exchange->visitor.visit, name);
    if (!asset) {
        refuse_as_missing(exchange);
        return;
    }
    bool has_version = g_str_has_prefix(name, BROWSER_FOLDER "pyodide-");
    exchange->caching = has_version ? "max-age=31536000, immutable" : "max-age=600";
    if (g_str_equal(name, BROWSER_FOLDER "outer.html"))
        exchange->policy = OUTER_POLICY "; sandbox allow-scripts; frame-ancestors 'self'";
    reply_bytes(exchange, MHD_HTTP_OK, type_of_asset(name), asset);
}

void get_robots(Exchange *exchange, const char *id) {
    reply_bytes(exchange, MHD_HTTP_OK, TEXT, page_asset(&exchange->visitor.visit, "robots.txt"));
}

void get_openapi(Exchange *exchange, const char *id) {
    reply_bytes(exchange, MHD_HTTP_OK, TEXT, g_bytes_new_static(API_FILES->data, API_FILES->size));
}

void get_for_models(Exchange *exchange, const char *id) {
    reply_bytes(exchange, MHD_HTTP_OK, TEXT, page_for_models(&exchange->visitor.visit));
}
