#include "bots/local.h"

#include "bots/draft.h"
#include "support/files.h"
#include "support/text.h"

#include <string.h>
#include <sys/stat.h>

/* Skips anything that is not a regular file, because reading a pipe might never end. */
static bool add_file(Draft *draft, const char *path, const char *name, GError **error) {
    struct stat status;
    if (stat(path, &status) != 0 || !S_ISREG(status.st_mode))
        return true;
    if (!draft_admit(draft, name, (gsize)status.st_size, error))
        return false;
    g_autoptr(GBytes) content = file_read(path, PROGRAM_MOST_BYTES, error);
    return content && draft_add(draft, name, content, error);
}

static bool add_from_folder(Draft *draft, const char *folder, const char *name, GError **error) {
    g_autofree char *path = g_build_filename(folder, name, NULL);
    return add_file(draft, path, name, error);
}

static bool add_manifests(Draft *draft, const char *folder, GError **error) {
    for (const char *const *name = MANIFEST_NAMES; *name; name++)
        if (!add_from_folder(draft, folder, *name, error))
            return false;
    return true;
}

/* Adds a wanted file to the draft, or appends a wanted folder to `waiting` to be read later. */
static bool add_path(Draft *draft, const char *top, const char *name, GPtrArray *waiting,
                     GError **error) {
    g_autofree char *path = g_build_filename(top, name, NULL);
    bool is_folder = g_file_test(path, G_FILE_TEST_IS_DIR);
    if (!draft_wants(draft, name, is_folder)) {
        draft_notice(draft, name);
        return true;
    }
    /* Reject symlinks. A bot can print its data files, so a symlink could expose any file of the
     * user who runs the bot. */
    if (draft->include && g_file_test(path, G_FILE_TEST_IS_SYMLINK))
        return fail(error, FAILURE_INPUT, "%s is a symlink: include the file itself", path);
    if (is_folder)
        g_ptr_array_add(waiting, g_strconcat(name, "/", NULL));
    return is_folder || add_file(draft, path, name, error);
}

static bool add_wanted(Draft *draft, const char *top, const GPtrArray *names, GError **error) {
    g_autoptr(GPtrArray) waiting = g_ptr_array_new_with_free_func(g_free);
    for (guint i = 0; i < names->len; i++)
        if (!add_path(draft, top, names->pdata[i], waiting, error))
            return false;
    for (guint next = 0; next < waiting->len; next++) {
        g_autofree char *folder = g_build_filename(top, waiting->pdata[next], NULL);
        g_autoptr(GPtrArray) inside = folder_list(folder, error);
        if (!inside)
            return false;
        for (guint i = 0; i < inside->len; i++) {
            g_autofree char *name = g_strconcat(waiting->pdata[next], inside->pdata[i], NULL);
            if (!draft_search(draft, name, error) || !add_path(draft, top, name, waiting, error))
                return false;
        }
    }
    return true;
}

static void look_for_near_miss(Draft *draft, const char *folder, const GPtrArray *names) {
    for (guint i = 0; i < names->len; i++) {
        g_autofree char *nested = g_build_filename(names->pdata[i], "bot.py", NULL);
        g_autofree char *path = g_build_filename(folder, nested, NULL);
        if (g_file_test(path, G_FILE_TEST_IS_REGULAR))
            draft_notice(draft, nested);
    }
}

static char *folder_name(const char *folder) {
    g_autofree char *absolute = g_canonicalize_filename(folder, NULL);
    return g_path_get_basename(absolute);
}

static Bot *read_folder(const char *folder, GError **error) {
    g_auto(Draft) draft = draft_begin(folder);
    draft.bot->visibility = CODE_LOCAL;
    g_autoptr(GPtrArray) names = folder_list(folder, error);
    if (!names || !add_manifests(&draft, folder, error) ||
        !add_wanted(&draft, folder, names, error))
        return NULL;
    g_autofree char *rounds = g_build_filename(folder, "forge", "round-01", NULL);
    if (!draft_has_bot(&draft) && g_file_test(rounds, G_FILE_TEST_IS_DIR))
        return fail_null(error, FAILURE_INPUT,
                         "%s has no bot, because no round of forge gave one that plays", folder);
    if (!draft_has_bot(&draft))
        look_for_near_miss(&draft, folder, names);
    g_autofree char *name = folder_name(folder);
    return draft_finish(&draft, name, error);
}

static Bot *read_single_file(const char *path, GError **error) {
    g_auto(Draft) draft = draft_begin(path);
    g_autofree char *folder = g_path_get_dirname(path);
    g_autofree char *file = g_path_get_basename(path);
    draft.bot->single_file = true;
    draft.bot->visibility = CODE_LOCAL;
    if (!add_file(&draft, path, "bot.py", error))
        return NULL;
    /* Read the folder's bot.yaml only if the file is bot.py, since it describes no other file. */
    bool described = g_str_equal(file, "bot.py");
    if (described && !add_manifests(&draft, folder, error))
        return NULL;
    g_autofree char *name =
        described ? folder_name(folder) : g_strndup(file, strlen(file) - strlen(".py"));
    return draft_finish(&draft, name, error);
}

Bot *bot_from_path(const char *path, GError **error) {
    struct stat status;
    if (stat(path, &status) != 0)
        failure_set_errno(error, FAILURE_INPUT, "cannot read the bot %s", path);
    else if (S_ISDIR(status.st_mode))
        return read_folder(path, error);
    else if (S_ISREG(status.st_mode) && g_str_has_suffix(path, ".py"))
        return read_single_file(path, error);
    else
        failure_set(error, FAILURE_INPUT,
                    "%s is not a bot: give a file that ends in .py, or a folder with bot.py", path);
    return NULL;
}

char *model_declared_in(const char *folder) {
    g_auto(Draft) draft = draft_begin(folder);
    add_manifests(&draft, folder, NULL);
    return g_steal_pointer(&draft.llm);
}

static bool has_bot_py(const char *folder) {
    g_autofree char *path = g_build_filename(folder, "bot.py", NULL);
    return g_file_test(path, G_FILE_TEST_IS_REGULAR);
}

GPtrArray *bots_in_folder(const char *folder) {
    GPtrArray *paths = texts_new();
    g_autoptr(GPtrArray) names = has_bot_py(folder) ? NULL : folder_list(folder, NULL);
    for (guint i = 0; names && i < names->len; i++) {
        const char *name = names->pdata[i];
        g_autofree char *path = g_build_filename(folder, name, NULL);
        if (!strchr("._", *name) && (has_bot_py(path) || g_str_has_suffix(name, ".py")))
            g_ptr_array_add(paths, g_steal_pointer(&path));
    }
    return paths;
}
