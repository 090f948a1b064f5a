#include "replay/export.h"

#include "engine/start.h"
#include "replay/viewer_data.h"
#include "support/json.h"
#include "support/template.h"

#include <string.h>

enum { LONGEST_PROMPT = 280, LONGEST_NAME_PART = 24 };

static json_t *caption_values(const Captions *captions, int side) {
    const char *whole = captions->sides[side].prompt;
    g_autofree char *prompt = whole ? text_line(whole, LONGEST_PROMPT) : NULL;
    return json_pack("{ss? si ss?}", "id", captions->sides[side].id, "rank",
                     captions->sides[side].rank, "prompt", prompt);
}

static json_t *signature_of(const Brand *brand) {
    g_autofree char *signature = g_strjoin(" · ", brand_name(brand), brand->contact, NULL);
    return text_json(brand->name || brand->contact ? signature : NULL);
}

static json_t *page_values(const Replay *replay, const Captions *captions) {
    const char *slash = captions->files ? strrchr(captions->files, '/') : NULL;
    g_autofree char *download = export_name(replay, slash ? slash + 1 : NULL),
                    *names = viewer_names(replay);
    json_t *values = json_loads(names, 0, NULL);
    for (int side = 0; side < SIDES; side++)
        json_object_update_new(json_array_get(json_object_get(values, "bots"), side),
                               caption_values(captions, side));
    members_add(values, "{so so so ss ss? sI}", "signature", signature_of(&captions->brand), "link",
                text_json(captions->link), "files", text_json(captions->files), "download",
                download, "rematch", captions->rematch, "next_seed",
                (json_int_t)(replay->seed < SEED_MAX ? replay->seed + 1 : 0));
    members_add(values, "{sb}", "rules_have_changed", captions->rules_have_changed);
    return values;
}

static void *hash_viewer(void *unused) {
    g_autoptr(GChecksum) sum = g_checksum_new(G_CHECKSUM_SHA256);
    for (const EmbeddedFile *file = VIEWER_FILES; file->name; file++)
        g_checksum_update(sum, (const guchar *)file->data, (gssize)file->size);
    return g_strndup(g_checksum_get_string(sum), 8);
}

const char *export_edition(void) {
    static GOnce once = G_ONCE_INIT;
    return g_once(&once, hash_viewer, NULL);
}

/* Appends `name`, reduced to characters that are safe in an HTTP header and on any file system. */
static void append_plainly(GString *out, const char *name) {
    g_autofree char *ascii = g_str_to_ascii(name, "C");
    gsize start = out->len;
    for (const char *at = ascii; *at && out->len - start < LONGEST_NAME_PART; at++)
        if (g_ascii_isalnum(*at) || (out->len > start && out->str[out->len - 1] != '-'))
            g_string_append_c(out, g_ascii_isalnum(*at) ? *at : '-');
    if (out->len == start)
        g_string_append(out, "bot");
    g_string_truncate(out, out->len - (out->str[out->len - 1] == '-'));
}

char *export_name(const Replay *replay, const char *id) {
    GString *name = g_string_new(NULL);
    append_plainly(name, replay->bots[0].name);
    append_plainly(g_string_append(name, "-vs-"), replay->bots[1].name);
    if (id)
        g_string_append_printf(name, "-%.8s", id);
    return g_string_free(name, FALSE);
}

void export_viewer(GString *out, const Replay *replay, const Captions *captions) {
    g_autoptr(json_t) values = page_values(replay, captions);
    template_render(out, VIEWER_FILES, "viewer.html", values);
}

static json_t *logo_url(const Brand *brand) {
    g_autofree char *digits =
        g_base64_encode(g_bytes_get_data(brand->logo, NULL), g_bytes_get_size(brand->logo));
    return json_sprintf("data:%s;base64,%s", brand->logo_kind->type, digits);
}

/* Escapes a stylesheet for a <style> element. In CSS, <\/ means the same as </, but it cannot close
 * the element. */
static json_t *inline_style(GBytes *style) {
    g_autofree char *text = g_utf8_make_valid(g_bytes_get_data(style, NULL), -1);
    g_autoptr(GString) safe = g_string_new(text + (g_str_has_prefix(text, "\xef\xbb\xbf") ? 3 : 0));
    g_string_replace(safe, "</", "<\\/", 0);
    return json_string(safe->str);
}

static json_t *brand_values(const Brand *brand) {
    return json_pack("{ss sb ss? so? so?}", "arena_name", brand_name(brand), "signed",
                     brand->name || brand->contact || brand->logo, "contact", brand->contact,
                     "logo", brand->logo ? logo_url(brand) : NULL, "style",
                     brand->style ? inline_style(brand->style) : NULL);
}

json_t *export_materials(const Brand *brand) {
    json_t *templates = json_object(), *values = brand_values(brand);
    for (const EmbeddedFile *file = VIEWER_FILES; file->name; file++)
        json_object_set_new(templates, file->name, json_string(file->data));
    json_object_set_new(values, "signature", signature_of(brand));
    return json_pack("{so so}", "templates", templates, "values", values);
}

static GBytes *render_with_data(const char *template, const Replay *replay,
                                const Captions *captions) {
    g_autoptr(json_t) values = page_values(replay, captions);
    g_autofree char *data = viewer_data(replay);
    GString *out = g_string_new(NULL);
    json_object_update_new(values, brand_values(&captions->brand));
    json_object_set_new(values, "data", json_string(data));
    json_object_set_new(values, "script",
                        json_string(embedded_find(VIEWER_FILES, "viewer.js")->data));
    template_render(out, VIEWER_FILES, template, values);
    return g_string_free_to_bytes(out);
}

GBytes *export_script(const Replay *replay) {
    return render_with_data("data.js.in", replay, &(Captions){0});
}

GBytes *export_html(const Replay *replay, const Captions *captions) {
    return render_with_data("page.html", replay, captions);
}
