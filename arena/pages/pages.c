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

/* A path is NAME, NAME/PAGE, or for a route that takes an id, NAME/ID or NAME/ID/PAGE. */
typedef struct {
    const char *name;
    bool takes_id;
    const char *template;
    json_t *(*view)(const Visit *visit, const Request *request);
} Route;

static const Route ROUTES[] = {
    {"leaderboard", false, "templates/leaderboard.html", view_leaderboard},
    {"season", true, "templates/leaderboard.html", view_leaderboard},
    {"models", false, "templates/models.html", view_models},
    {"model", true, "templates/model.html", view_model},
    {"matches", false, "templates/matches.html", view_matches},
    {"matches", true, "templates/match.html", view_match},
    {"watch", true, "templates/watch.html", view_watch},
    {"bots", false, "templates/bots.html", view_bots},
    {"bots", true, "templates/bot.html", view_bot},
    {"versions", true, "templates/versions.html", view_versions},
    {"try", false, "templates/try.html", view_try},
    {"mine", false, "templates/mine.html", view_mine},
    {"player", false, "templates/player.html", view_player},
    {"events", false, "templates/events.html", view_events},
    {"event", true, "templates/event.html", view_event},
    {"entrants", true, "templates/entrants.html", view_entrants},
    {"entrant", true, "templates/entrant.html", view_entrant},
    {"bracket", true, "templates/bracket.html", view_bracket},
    {"enter", false, "templates/enter.html", view_enter},
    {"challenge", false, "templates/challenge.html", view_challenge},
    {"challenge", true, "templates/challenge.html", view_challenge},
    {"jobs", true, "templates/job.html", view_job},
};

/* What is no page of HTML. A star stands for an id. */
static const struct Document {
    const char *path, *type, *template;
    json_t *(*view)(const Visit *visit, const Request *request);
} DOCUMENTS[] = {
    {"feed.xml", "application/atom+xml", "templates/feed.xml", view_feed},
    {"bots/*/feed.xml", "application/atom+xml", "templates/feed.xml", view_bot_feed},
    {"bots/*/badge.svg", "image/svg+xml", "templates/badge.svg", view_badge},
};

static const struct Document *find_document(const char *path) {
    for (size_t i = 0; i < G_N_ELEMENTS(DOCUMENTS); i++)
        if (fnmatch(DOCUMENTS[i].path, path, FNM_PATHNAME) == 0)
            return &DOCUMENTS[i];
    return NULL;
}

const char *page_type(const char *path) {
    return find_document(path) ? find_document(path)->type : "text/html; charset=utf-8";
}

static json_t *brand_values(const Brand *brand) {
    g_autofree char *link = brand_contact_link(brand);
    return json_pack("{ss ss sb ss? ss?}", "arena_name", brand_name(brand), "logo",
                     brand->logo ? brand->logo_kind->name : "icon.svg", "styled",
                     brand->style != NULL, "contact", brand->contact, "contact_link", link);
}

/* What every template may show. Links are relative, so that a site works in any folder, and from a
 * disk. */
static void add_common_values(const Visit *visit, const char *path, json_t *values) {
    g_autoptr(GString) root = g_string_new(NULL);
    for (const char *slash = strchr(path, '/'); slash; slash = strchr(slash + 1, '/'))
        g_string_append(root, "../");
    bool live = visit_is_live(visit);
    g_autofree char *absolute =
        *visit->base_url ? g_strconcat(visit->base_url, "/", NULL) : g_strdup(root->str);
    json_object_update_new(values,
                           json_pack("{ss ss ss sb sb ss ss ss}", "root", root->str, "ext",
                                     live ? "" : ".html", "home", live ? "./" : "index.html",
                                     "live", live, "open", live && !visit->closed, "hosts",
                                     visit->hosts, "absolute", absolute, "policy", CONTENT_POLICY));
    json_object_update_new(values, json_pack("{sb sb ss?}", "tries", visit->try_mode != TRIES_OFF,
                                             "tries_on_server", visit->try_mode == TRIES_ON_SERVER,
                                             "entry_url", visit->entry_url));
    json_object_set_new(values, "consent_host", text_json(visit->consent_host));
    json_object_update_new(values,
                           json_pack("{sb sb sb sb so}", "pastes", visit->takes_pastes,
                                     "only_pastes", visit->takes_pastes && visit->closed,
                                     "asks_entry_code", visit->asks_entry_code, "has_address",
                                     *visit->base_url, "own_path", text_json(path)));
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

/* Page numbers are shorter than any id that could be taken for one. */
static bool read_page(const char *text, int *page) {
    gint64 number = 1;
    bool valid = !text || (strlen(text) < 8 &&
                           g_ascii_string_to_signed(text, 10, 1, G_MAXINT, &number, NULL));
    *page = (int)number;
    return valid;
}

GBytes *page_render(const Visit *visit, const char *path, GError **error) {
    g_autofree char *bare = g_strndup(path, strlen(path) - g_str_has_suffix(path, "/"));
    g_auto(GStrv) parts = g_strsplit(*bare ? bare : "leaderboard", "/", 4);
    guint count = g_strv_length(parts);
    const struct Document *document = find_document(path);
    if (document) {
        g_autoptr(json_t) values = document->view(visit, &(Request){parts[1], 1, error});
        return ledger_ok(visit->ledger, error) && values
                   ? fill(visit, path, document->template, values)
                   : NULL;
    }
    for (const Route *route = ROUTES; route < ROUTES + G_N_ELEMENTS(ROUTES); route++) {
        guint fixed = 1 + route->takes_id;
        int page;
        if (!g_str_equal(parts[0], route->name) || count < fixed || count > fixed + 1 ||
            !read_page(parts[fixed], &page))
            continue;
        g_autoptr(json_t) values =
            route->view(visit, &(Request){route->takes_id ? parts[1] : NULL, page, error});
        return !*error && ledger_ok(visit->ledger, error) && values
                   ? lay_out(visit, path, route->template, values)
                   : NULL;
    }
    return NULL;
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

GBytes *page_file(const Replay *replay, const Billing *billing, const FileKind *kind,
                  GError **error) {
    if (g_str_equal(kind->ending, "js"))
        return export_script(replay);
    if (g_str_equal(kind->ending, "png"))
        return export_png(replay, billing, error);
    if (g_str_equal(kind->ending, "gif"))
        return export_gif(replay, billing, 0, replay_length(replay) - 1, error);
    return g_str_equal(kind->ending, "html") ? export_html(replay, billing)
                                             : replay_to_gzip(replay);
}
