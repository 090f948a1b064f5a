#include "pages/pages.h"

#include "authoring/prompt.h"
#include "pages/browser_files.h"
#include "replay/export.h"
#include "support/template.h"
#include "support/text.h"
#include "views.h"

#include <fnmatch.h>
#include <string.h>

extern const EmbeddedFile PAGE_FILES[];

static const char *const VIEWER_ASSETS[] = {"theme.css", "viewer.css", "viewer.js", NULL};
static const char *const BRAND_ASSETS[] = {"arena.css", "logo.png", "logo.svg", NULL};

const FileKind FILE_KINDS[] = {
    {"js", "text/javascript; charset=utf-8", FILES_TO_WATCH},
    {"png", "image/png", FILES_WITH_CARD, .drawn = true},
    {"gif", "image/gif", FILES_ALL, .drawn = true},
    {"html", "text/html; charset=utf-8", FILES_ALL, .download = true},
    {"json.gz", "application/gzip", FILES_TO_WATCH, .download = true},
    {0},
};

typedef struct {
    const char *path, *template;
    json_t *(*view)(const Visit *visit, const Request *request);
    const char *type; /* NULL for a page of HTML */
    bool is_on_site;  /* true if the page takes no id and is part of a static site */
} Page;

static const Page PAGES[] = {
#define PAGE(pattern, file, ...)                                                                   \
    {.path = (pattern), .template = "templates/" file, .view = __VA_ARGS__},
#define GET(...)
#define POST(...)
#define OPTIONS(...)
#include "pages/routes.def"
};

/* Parses a page number. Text of 8 or more characters is rejected, so that an id that happens to be
 * all digits is not mistaken for a page number. */
static bool read_number(const char *text, int *number) {
    gint64 value = 0;
    bool valid = strlen(text) < 8 && g_ascii_string_to_signed(text, 10, 1, G_MAXINT, &value, NULL);
    *number = (int)value;
    return valid;
}

static const Page *find_page(const char *path, int *number) {
    g_autofree char *parent = g_path_get_dirname(path), *last = g_path_get_basename(path);
    for (const Page *page = PAGES; page < PAGES + G_N_ELEMENTS(PAGES); page++) {
        *number = 1;
        if (fnmatch(page->path, path, FNM_PATHNAME) == 0 ||
            (!page->type && fnmatch(page->path, parent, FNM_PATHNAME) == 0 &&
             read_number(last, number)))
            return page;
    }
    return NULL;
}

GPtrArray *page_site_paths(void) {
    GPtrArray *paths = g_ptr_array_new();
    for (const Page *page = PAGES; page < PAGES + G_N_ELEMENTS(PAGES); page++)
        if (page->is_on_site)
            g_ptr_array_add(paths, (char *)page->path);
    return paths;
}

const char *page_type(const char *path) {
    const Page *page = find_page(path, &(int){0});
    return page && page->type ? page->type : "text/html; charset=utf-8";
}

static json_t *brand_values(const Brand *brand) {
    g_autofree char *link = brand_contact_link(brand);
    return json_pack("{ss ss sb ss? ss?}", "arena_name", brand_name(brand), "logo",
                     brand->logo ? brand->logo_kind->name : "icon.svg", "styled",
                     brand->style != NULL, "contact", brand->contact, "contact_link", link);
}

/* Adds the values that every template may use. Links are relative, so that a site works in any
 * folder, and when it is opened from a disk. */
static void add_common_values(const Visit *visit, const char *path, json_t *values) {
    g_autoptr(GString) root = g_string_new(NULL);
    for (const char *slash = strchr(path, '/'); slash; slash = strchr(slash + 1, '/'))
        g_string_append(root, "../");
    bool live = visit_is_live(visit);
    g_autofree char *absolute =
        *visit->base_url ? g_strconcat(visit->base_url, "/", NULL) : g_strdup(root->str);
    members_add(values, "{ss ss ss sb sb ss ss ss}", "root", root->str, "ext", live ? "" : ".html",
                "home", live ? "./" : "index.html", "live", live, "open", live && !visit->closed,
                "hosts", visit->hosts, "absolute", absolute, "policy", CONTENT_POLICY);
    members_add(values, "{sb sb ss?}", "tries", visit->try_mode != TRIES_OFF, "tries_on_server",
                visit->try_mode == TRIES_ON_SERVER, "entry_url", visit->entry_url);
    json_object_set_new(values, "consent_host", text_json(visit->consent_host));
    members_add(values, "{sb sb sb sb so}", "pastes", visit->takes_pastes, "only_pastes",
                visit->takes_pastes && visit->closed, "asks_entry_code", visit->asks_entry_code,
                "has_public_url", *visit->base_url, "own_path", text_json(path));
    json_object_update_new(values, brand_values(&visit->brand));
}

static GBytes *fill(const Visit *visit, const char *path, const char *template, json_t *values) {
    GString *text = g_string_new(NULL);
    add_common_values(visit, path, values);
    template_render(text, PAGE_FILES, template, values);
    return g_string_free_to_bytes(text);
}

static GBytes *lay_out(const Visit *visit, const char *path, const char *template, json_t *values) {
    add_common_values(visit, path, values);
    g_autoptr(GString) content = g_string_new(NULL);
    template_render(content, PAGE_FILES, template, values);
    json_object_set_new(values, "content", json_stringn_nocheck(content->str, content->len));
    GString *page = g_string_new(NULL);
    template_render(page, PAGE_FILES, "templates/layout.html", values);
    return g_string_free_to_bytes(page);
}

GBytes *page_render(const Visit *visit, const char *path, GError **error) {
    g_autofree char *bare = *path ? g_strndup(path, strlen(path) - g_str_has_suffix(path, "/"))
                                  : g_strdup("leaderboard");
    g_auto(GStrv) parts = g_strsplit(bare, "/", 3);
    Request request = {.error = error};
    const Page *page = find_page(bare, &request.page);
    if (!page)
        return NULL;
    request.id = strchr(page->path, '*') ? parts[1] : NULL;
    g_autoptr(json_t) values = page->view(visit, &request);
    if (*error || !ledger_ok(visit->ledger, error) || !values)
        return NULL;
    return (page->type ? fill : lay_out)(visit, path, page->template, values);
}

GBytes *page_for_models(const Visit *visit) {
    g_autofree char *prompt = prompt_text(&visit->board->rules);
    g_autoptr(json_t) values =
        json_pack("{ss si}", "base", visit->base_url, "most_kib", TRY_MOST_BYTES >> 10);
    GString *text = g_string_new(prompt);
    add_common_values(visit, "llms.txt", values);
    template_render(text, PAGE_FILES, "templates/llms.txt", values);
    return g_string_free_to_bytes(text);
}

GBytes *page_notice(const Visit *visit, const char *path, const char *title, const char *message) {
    bool challenged = visit->board && visit_field(visit, "bot_a_id");
    g_autoptr(json_t) values =
        json_pack("{ss so so so?}", "title", title, "message", text_json(message), "submitted_url",
                  text_json(member_text(visit->fields, "repo_url")), "challenge",
                  challenged ? view_challenge(visit, &(Request){.page = 1}) : NULL);
    return lay_out(visit, path, "templates/notice.html", values);
}

GPtrArray *page_asset_names(const Visit *visit, GError **error) {
    g_autoptr(GPtrArray) names = texts_new();
    g_autoptr(GPtrArray) for_tries =
        visit->try_mode == TRIES_IN_BROWSER ? browser_file_names(error) : texts_new();
    for (guint i = 0; for_tries && i < for_tries->len; i++)
        texts_add(names, BROWSER_FOLDER "%s", (char *)for_tries->pdata[i]);
    for (int i = 0; VIEWER_ASSETS[i]; i++)
        texts_add(names, "%s", VIEWER_ASSETS[i]);
    for (int i = 0; BRAND_ASSETS[i]; i++)
        texts_add(names, "%s", BRAND_ASSETS[i]);
    for (const EmbeddedFile *file = PAGE_FILES; file->name; file++)
        if (text_matches("^static/.*\\.(css|js|svg)$", file->name))
            texts_add(names, "%s", file->name + strlen("static/"));
    return for_tries ? g_steal_pointer(&names) : NULL;
}

GBytes *page_asset(const Visit *visit, const char *name) {
    const Brand *brand = &visit->brand;
    if (g_str_has_prefix(name, BROWSER_FOLDER) && visit->try_mode == TRIES_IN_BROWSER)
        return browser_file(brand, name + strlen(BROWSER_FOLDER));
    if (brand->logo && g_str_equal(name, brand->logo_kind->name))
        return g_bytes_ref(brand->logo);
    if (brand->style && g_str_equal(name, "arena.css"))
        return g_bytes_ref(brand->style);
    const EmbeddedFile *file =
        g_strv_contains(VIEWER_ASSETS, name) ? embedded_find(VIEWER_FILES, name) : NULL;
    g_autofree char *path = g_strconcat("static/", name, NULL);
    file = file ? file : embedded_find(PAGE_FILES, path);
    return file ? g_bytes_new_static(file->data, file->size) : NULL;
}

GBytes *page_file(const Replay *replay, const Captions *captions, const FileKind *kind,
                  GError **error) {
    if (g_str_equal(kind->ending, "js"))
        return export_script(replay);
    if (g_str_equal(kind->ending, "png"))
        return export_png(replay, captions, error);
    if (g_str_equal(kind->ending, "gif"))
        return export_gif(replay, captions, 0, replay_length(replay) - 1, error);
    return g_str_equal(kind->ending, "html") ? export_html(replay, captions)
                                             : replay_to_gzip(replay);
}
