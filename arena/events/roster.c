#include "events/roster.h"

#include "support/files.h"
#include "support/text.h"

#include <string.h>

enum { ROSTER_MOST_BYTES = 16 << 20 };

/* A spreadsheet may put quotes around a line, and a path may be relative to the roster. */
static void add_roster_line(GPtrArray *names, char *line, const char *folder) {
    gsize length = strlen(g_strstrip(line));
    if (length >= 2 && line[0] == '"' && line[length - 1] == '"') {
        line[length - 1] = '\0';
        line++;
    }
    if (!*line || *line == '#')
        return;
    g_autofree char *beside = g_build_filename(folder, line, NULL);
    bool is_beside =
        !g_file_test(line, G_FILE_TEST_EXISTS) && g_file_test(beside, G_FILE_TEST_EXISTS);
    g_ptr_array_add(names, g_strdup(is_beside ? beside : line));
}

static bool read_roster(const char *path, GPtrArray *names, GError **error) {
    g_autoptr(GBytes) bytes =
        file_read(g_str_equal(path, "-") ? "/dev/stdin" : path, ROSTER_MOST_BYTES, error);
    if (!bytes)
        return false;
    gsize size = g_bytes_get_size(bytes);
    const char *text = text_skip_bom(g_bytes_get_data(bytes, NULL), &size);
    if (memchr(text, '\0', size))
        return fail(error, FAILURE_INPUT,
                    "%s is UTF-16, or not text: save it as UTF-8, with one bot a line", path);
    g_auto(GStrv) lines = g_strsplit_set(text, "\r\n", -1);
    g_autofree char *folder = g_path_get_dirname(path);
    for (char **line = lines; *line; line++)
        add_roster_line(names, *line, folder);
    return true;
}

static void add_bot(Roster *roster, const Lookup *lookup, const char *name) {
    g_autoptr(GError) problem = NULL;
    Bot *bot = lookup_bot(lookup, name, &problem);
    if (bot)
        g_ptr_array_add(roster->bots, bot);
    else
        texts_add(roster->problems, "%s", problem->message);
    roster->unreachable += !bot && failure_of(problem) == FAILURE_HOST;
}

bool roster_gather(Roster *roster, const Lookup *lookup, char *const *names, const char *path,
                   GError **error) {
    g_autoptr(GPtrArray) all = texts_new();
    for (char *const *name = names; *name; name++)
        g_ptr_array_add(all, g_strdup(*name));
    if (path && !read_roster(path, all, error))
        return false;
    roster->bots = bot_list_new();
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) repeated = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < all->len; i++) {
        char *name = all->pdata[i];
        if (g_hash_table_add(seen, name))
            add_bot(roster, lookup, name);
        else if (g_hash_table_add(repeated, name))
            texts_add(roster->problems, "%s is named more than once: the same code plays as one",
                      name);
    }
    return true;
}

void roster_clear(Roster *roster) {
    g_clear_pointer(&roster->bots, g_ptr_array_unref);
}

bool roster_check_whole(const Roster *roster, GError **error) {
    return roster->unreachable == 0 ||
           fail(
               error, FAILURE_HOST,
               "%d entrant%s could not be fetched, through no fault of theirs, so the event is not "
               "complete or saved: run it again later, or take them out",
               roster->unreachable, plural(roster->unreachable));
}
