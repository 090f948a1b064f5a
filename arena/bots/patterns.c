#include "bots/patterns.h"

#include <fnmatch.h>
#include <string.h>

char *pattern_clean(const char *typed, GError **error) {
    g_auto(GStrv) parts = g_strsplit_set(typed, "/\\", -1);
    g_autoptr(GString) clean = g_string_new(NULL);
    int deep = 0;
    for (char **part = parts; *part; part++) {
        deep += g_str_equal(*part, "**");
        if (**part && !g_str_equal(*part, "."))
            g_string_append_printf(clean, "%s%s", clean->len ? "/" : "", *part);
    }
    const char *trouble =
        strchr("/\\", typed[0]) || g_strv_contains((const char *const *)parts, "..")
            ? "must be inside the bot's folder, as in data/weights.json"
        : deep > 1                     ? "may have ** only once"
        : clean->len > PATH_MOST_BYTES ? "is longer than 200 bytes"
                                       : NULL;
    if (!trouble)
        return g_strdup(clean->len ? clean->str : "*");
    failure_set(error, FAILURE_INPUT, "'%.80s' in include %s", typed, trouble);
    return NULL;
}

static bool parts_match(char **pattern, char **path, bool is_folder) {
    for (; *pattern && *path; pattern++, path++)
        if (!g_str_equal(*pattern, *path) && fnmatch(*pattern, *path, 0) != 0)
            return false;
    return !*pattern || is_folder;
}

bool pattern_names(const char *pattern, const char *path, bool is_folder) {
    if (path[0] == '.' || strstr(path, "/.") || strstr(path, "__pycache__"))
        return false;
    g_auto(GStrv) wanted = g_strsplit(pattern, "/", -1);
    g_auto(GStrv) parts = g_strsplit(path, "/", -1);
    guint deep = 0, count = g_strv_length(parts);
    while (wanted[deep] && !g_str_equal(wanted[deep], "**"))
        deep++;
    if (!wanted[deep])
        return parts_match(wanted, parts, is_folder);
    g_autofree char *stars = g_steal_pointer(&wanted[deep]); /* which ends the list there */
    bool found = false;
    for (guint rest = MIN(deep, count); rest <= count && !found; rest++)
        found = parts_match(wanted, parts, is_folder) &&
                parts_match(wanted + deep + 1, parts + rest, is_folder);
    wanted[deep] = g_steal_pointer(&stars);
    return found;
}
