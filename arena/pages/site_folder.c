#include "site_folder.h"

#include "support/files.h"
#include "support/text.h"

#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define MANIFEST ".botarena-site.json"

/* The manifest lists the files that botarena wrote, and has this key while a build is in progress.
 * If a later build finds the key, the earlier build was killed and may have written files that it
 * never listed. Unlisted files may then be overwritten. */
#define UNFINISHED ".botarena-unfinished"

#define ARENA ".botarena-arena"

SiteFolder site_folder_open(const char *path, SiteCounts *counts) {
    g_autofree char *manifest = g_build_filename(path, MANIFEST, NULL);
    json_t *before = json_load_file(manifest, 0, NULL);
    *counts = (SiteCounts){0};
    return (SiteFolder){.path = path,
                        .before = before ? before : json_object(),
                        .now = json_object(),
                        .counts = counts};
}

void site_folder_clear(SiteFolder *folder) {
    json_decref(folder->before);
    json_decref(folder->now);
}

const char *site_folder_arena(const SiteFolder *folder) {
    return member_text(folder->before, ARENA);
}

void site_folder_set_arena(SiteFolder *folder, const char *id) {
    json_object_set_new(folder->now, ARENA, json_string(id));
}

static bool save_manifest(const SiteFolder *folder, const json_t *manifest, GError **error) {
    g_autofree char *path = g_build_filename(folder->path, MANIFEST, NULL);
    g_autofree char *text = json_dumps(manifest, JSON_INDENT(1) | JSON_SORT_KEYS);
    return file_write(path, text, strlen(text), error);
}

static bool mark_unfinished(const SiteFolder *folder, GError **error) {
    g_autoptr(json_t) marked = json_copy(folder->before);
    json_object_set_new(marked, UNFINISHED, json_string(""));
    json_object_set(marked, ARENA, json_object_get(folder->now, ARENA));
    return save_manifest(folder, marked, error);
}

GPtrArray *site_folder_list(const SiteFolder *folder, const char *start) {
    GPtrArray *names = texts_new();
    const char *name;
    json_t *stamp;
    json_object_foreach(folder->before, name, stamp) {
        if (g_str_has_prefix(name, start))
            g_ptr_array_add(names, g_strdup(name + strlen(start)));
    }
    return names;
}

bool site_folder_has(const SiteFolder *folder, const char *name, const char *stamp) {
    g_autofree char *path = g_build_filename(folder->path, name, NULL);
    return g_strcmp0(member_text(folder->before, name), stamp) == 0 && access(path, F_OK) == 0;
}

void site_folder_keep(SiteFolder *folder, const char *name) {
    json_object_set(folder->now, name, json_object_get(folder->before, name));
    folder->counts->unchanged++;
}

bool site_folder_put(SiteFolder *folder, const char *name, GBytes *content, const char *stamp,
                     GError **error) {
    g_autofree char *path = g_build_filename(folder->path, name, NULL);
    g_autofree char *parent = g_path_get_dirname(path);
    g_autoptr(GBytes) old = file_read(path, g_bytes_get_size(content), NULL);
    bool same = old && g_bytes_equal(old, content);
    if (!same && access(path, F_OK) == 0 && !json_object_get(folder->before, name) &&
        !json_object_get(folder->before, UNFINISHED) && !json_object_get(folder->now, name))
        return fail(error, FAILURE_USAGE,
                    "%s was not written by botarena: move it away, or give another folder", path);
    json_object_set_new(folder->now, name, json_string(stamp));
    folder->counts->unchanged += same;
    return same ||
           (folder_make(parent, error) &&
            (folder->counts->written++ > 0 || mark_unfinished(folder, error)) &&
            file_write(path, g_bytes_get_data(content, NULL), g_bytes_get_size(content), error));
}

static void remove_stale(SiteFolder *folder) {
    const char *name;
    json_t *stamp;
    json_object_foreach(folder->before, name, stamp) {
        g_autofree char *path = g_build_filename(folder->path, name, NULL);
        if (json_object_get(folder->now, name) || strstr(name, "..") || unlink(path) != 0)
            continue;
        folder->counts->removed++;
        g_autofree char *parent = g_path_get_dirname(path);
        if (g_str_has_prefix(name, "bots/") && strchr(name + strlen("bots/"), '/'))
            rmdir(parent); /* removes a bot's folder if it is now empty */
    }
}

gint64 site_folder_bytes(const SiteFolder *folder) {
    gint64 bytes = 0;
    g_autoptr(json_t) names = json_copy(folder->now);
    const char *name;
    json_t *stamp;
    json_object_set(names, MANIFEST, json_null());
    json_object_foreach(names, name, stamp) {
        g_autofree char *path = g_build_filename(folder->path, name, NULL);
        struct stat status;
        bytes += stat(path, &status) == 0 ? status.st_size : 0;
    }
    return bytes;
}

bool site_folder_finish(SiteFolder *folder, bool whole, GError **error) {
    if (whole)
        remove_stale(folder);
    else /* keep the old files listed, so that a later build can still remove them */
        json_object_update_missing(folder->now, folder->before);
    bool changed = folder->counts->written > 0 || !json_equal(folder->before, folder->now);
    return (!changed || save_manifest(folder, folder->now, whole ? error : NULL)) && whole;
}
