#include "bots/local.h"

#include "bots/draft.h"
#include "support/files.h"

#include <string.h>
#include <sys/stat.h>

/* Passes over what is not a regular file: reading a pipe would never end. */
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

static void look_for_near_miss(Draft *draft, const char *folder, const GPtrArray *names) {
    for (guint i = 0; i < names->len; i++)
        draft_notice(draft, names->pdata[i]);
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
    g_autoptr(GPtrArray) names = folder_list(folder, error);
    if (!names)
        return NULL;
    for (guint i = 0; i < names->len; i++)
        if (draft_wants(names->pdata[i]) &&
            !add_from_folder(&draft, folder, names->pdata[i], error))
            return NULL;
    if (!draft_has_bot(&draft) || !draft.manifest)
        look_for_near_miss(&draft, folder, names);
    g_autofree char *name = folder_name(folder);
    return draft_finish(&draft, name, error);
}

static Bot *read_single_file(const char *path, GError **error) {
    g_auto(Draft) draft = draft_begin(path);
    g_autofree char *folder = g_path_get_dirname(path);
    g_autofree char *file = g_path_get_basename(path);
    draft.bot->single_file = true;
    if (!add_file(&draft, path, "bot.py", error))
        return NULL;
    /* A bot.yaml describes the bot.py beside it, and no other file there. */
    bool described = g_str_equal(file, "bot.py");
    if (described && !(add_from_folder(&draft, folder, "bot.yaml", error) &&
                       add_from_folder(&draft, folder, "bot.yml", error)))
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
