#include "run.h"

#include "replay/export.h"
#include "support/files.h"
#include "support/text.h"

#include <string.h>
#include <unistd.h>

typedef enum { FORMAT_HTML, FORMAT_GIF, FORMAT_PNG, FORMAT_JSON, FORMAT_GZIP, FORMAT_COUNT } Format;
static const char *const FORMAT_NAMES[FORMAT_COUNT] = {"html", "gif", "png", "json", "gz"};

static bool choose_format(const Invocation *invocation, const char *path, Format *format,
                          GError **error) {
    const char *ending = strrchr(path, '.'), *named = option_text(invocation, OPTION_FORMAT, NULL);
    g_autofree char *name = g_ascii_strdown(named                    ? named
                                            : g_str_equal(path, "-") ? "json"
                                            : ending                 ? ending + 1
                                                                     : "",
                                            -1);
    int index = text_index(g_str_equal(name, "htm") ? "html" : name, FORMAT_NAMES, FORMAT_COUNT);
    if (index < 0)
        return fail(error, FAILURE_USAGE, "%s '%s': give --format html, gif, png, json or gz",
                    named ? "there is no format" : "cannot tell the format of",
                    named ? named : path);
    *format = index;
    if (*format != FORMAT_GIF &&
        (option_given(invocation, OPTION_FROM_TICK) || option_given(invocation, OPTION_TO_TICK)))
        return fail(error, FAILURE_USAGE,
                    "--from and --to apply only to a GIF. To open an HTML page at a tick, add "
                    "#t=42 to its address");
    if (g_str_equal(path, "-") && *format != FORMAT_JSON && option_given(invocation, OPTION_JSON))
        return fail(error, FAILURE_USAGE, "--json and -o - both want stdout");
    return !g_str_equal(path, "-") || *format == FORMAT_JSON || *format == FORMAT_HTML ||
           !isatty(STDOUT_FILENO) ||
           fail(error, FAILURE_USAGE, "that format would garble the terminal: give -o FILE");
}

static GBytes *export_as(const Invocation *invocation, const Replay *replay, Format format,
                         GError **error) {
    g_autofree char *public_url = option_base_url(invocation, error);
    if (!public_url)
        return NULL;
    Captions captions = {.public_url = *public_url ? public_url : NULL,
                         .brand = invocation->settings.brand};
    int first, last;
    switch (format) {
    case FORMAT_HTML:
        return export_html(replay, &captions);
    case FORMAT_GIF:
        return option_ticks(invocation, replay, &first, &last, error)
                   ? export_gif(replay, &captions, first, last, error)
                   : NULL;
    case FORMAT_PNG:
        return export_png(replay, &captions, error);
    case FORMAT_GZIP:
        return replay_to_gzip(replay);
    default:
        return replay_to_json(replay);
    }
}

bool run_export(Invocation *invocation, GError **error) {
    const char *path = option_text(invocation, OPTION_OUTPUT, "-");
    Format format;
    if (!option_given(invocation, OPTION_OUTPUT) && !option_given(invocation, OPTION_FORMAT))
        return fail(error, FAILURE_USAGE,
                    "give -o FILE, ending in .html, .gif, .png, .json or .json.gz");
    g_autoptr(Replay) replay =
        check_output_path(path, error) && choose_format(invocation, path, &format, error)
            ? lookup_replay(&invocation->ledger, invocation->arguments[0], NULL, error)
            : NULL;
    if (!replay || !lookup_hide_private_code(&invocation->ledger, replay, error))
        return false;
    for (int side = 0; side < SIDES && option_given(invocation, OPTION_NO_LOGS); side++)
        replay_drop_logs(replay, side);
    g_autoptr(GBytes) content = export_as(invocation, replay, format, error);
    if (!content ||
        !file_write(path, g_bytes_get_data(content, NULL), g_bytes_get_size(content), error))
        return false;
    g_autofree char *size = g_format_size_full(g_bytes_get_size(content), G_FORMAT_SIZE_IEC_UNITS);
    if (!g_str_equal(path, "-") &&
        !print_json(invocation,
                    json_pack("{so ss sI}", "file", text_json(path), "format", FORMAT_NAMES[format],
                              "bytes", (json_int_t)g_bytes_get_size(content))))
        print_safely(stdout, "Wrote %s (%s).\n", path, size);
    return true;
}
