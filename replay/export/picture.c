#include "replay/export.h"

#include "support/helper.h"
#include <string.h>

enum { PICTURE_MOST_BYTES = 64 << 20, DRAWING_SECONDS = 120 };

static const char *or_empty(const char *text) {
    return text ? text : "";
}

/* Returns the text that says where a picture comes from: the arena's name, URL and contact, as far
 * as they are known. */
static char *signature_of(const Captions *captions) {
    const Brand *brand = &captions->brand;
    const char *slashes = captions->public_url ? strstr(captions->public_url, "://") : NULL;
    GString *text = g_string_new(slashes && !brand->name ? slashes + 3 : brand_name(brand));
    if (slashes && brand->name)
        g_string_append_printf(text, " · %s", slashes + 3);
    if (brand->contact)
        g_string_append_printf(text, " · %s", brand->contact);
    return g_string_free(text, FALSE);
}

static GBytes *draw(const Replay *replay, const Captions *captions, const char *kind, int first,
                    int last, GError **error) {
    g_autofree char *program = helper_path("botarena-draw");
    g_autofree char *from = g_strdup_printf("%d", first);
    g_autofree char *to = g_strdup_printf("%d", last);
    g_autoptr(GBytes) json = replay_to_json(replay);
    g_auto(GStrv) environment = g_get_environ(); /* for the user's fonts */
    g_autofree char *signature = signature_of(captions);
    Filter filter = {.argv = (const char *[]){program, kind, from, to, signature,
                                              or_empty(captions->brand.logo_path),
                                              or_empty(replay->tags[0]), or_empty(replay->tags[1]),
                                              NULL},
                     .environment = (const char *const *)environment,
                     .input = g_bytes_get_data(json, NULL),
                     .input_size = g_bytes_get_size(json),
                     .seconds = DRAWING_SECONDS,
                     .most_output = PICTURE_MOST_BYTES};
    g_autoptr(GBytes) picture = helper_filter(&filter, error);
    if (picture && filter.status == 0)
        return g_steal_pointer(&picture);
    if (picture)
        failure_set(error, FAILURE_HOST, "%s failed", program);
    g_prefix_error(error, "cannot draw the picture: ");
    return NULL;
}

GBytes *export_gif(const Replay *replay, const Captions *captions, int first, int last,
                   GError **error) {
    return draw(replay, captions, "gif", first, last, error);
}

GBytes *export_png(const Replay *replay, const Captions *captions, GError **error) {
    return draw(replay, captions, "png", 0, 0, error);
}
