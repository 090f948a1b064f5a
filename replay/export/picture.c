#include "replay/export.h"

#include "support/helper.h"

enum { PICTURE_MOST_BYTES = 64 << 20, DRAWING_SECONDS = 120 };

static const char *or_empty(const char *text) {
    return text ? text : "";
}

static GBytes *draw(const Replay *replay, const Billing *billing, const char *kind, int first,
                    int last, GError **error) {
    g_autofree char *program = helper_path("botarena-draw");
    g_autofree char *from = g_strdup_printf("%d", first);
    g_autofree char *to = g_strdup_printf("%d", last);
    g_autoptr(GBytes) json = replay_to_json(replay);
    g_auto(GStrv) environment = g_get_environ(); /* for the user's fonts */
    Filter filter = {(const char *[]){program, kind, from, to, or_empty(billing->address),
                                      or_empty(replay->tags[0]), or_empty(replay->tags[1]), NULL},
                     (const char *const *)environment,
                     g_bytes_get_data(json, NULL),
                     g_bytes_get_size(json),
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

GBytes *export_gif(const Replay *replay, const Billing *billing, int first, int last,
                   GError **error) {
    return draw(replay, billing, "gif", first, last, error);
}

GBytes *export_png(const Replay *replay, const Billing *billing, GError **error) {
    return draw(replay, billing, "png", 0, 0, error);
}
