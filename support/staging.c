#include "support/staging.h"

#include <fcntl.h>
#include <stdio.h>
#include <sys/file.h>
#include <unistd.h>

#define PREFIX ".botarena-unfinished-"

/* Removes the staging folders that are not locked. A process keeps its folder locked while it
 * lives, so these are abandoned. */
static void clear_abandoned(const char *parent) {
    g_autoptr(GPtrArray) names = folder_list(parent, NULL);
    for (guint i = 0; names && i < names->len; i++) {
        if (!g_str_has_prefix(names->pdata[i], PREFIX))
            continue;
        g_autofree char *folder = g_build_filename(parent, names->pdata[i], NULL);
        g_auto(Descriptor) lock = folder_lock(folder, LOCK_EX | LOCK_NB);
        if (lock >= 0)
            folder_remove(folder);
    }
}

static char *parent_of(const char *path) {
    g_autofree char *absolute = g_canonicalize_filename(path, NULL);
    g_autofree char *parent = g_path_get_dirname(absolute);
    return g_strconcat(parent, "/.", NULL); /* "/." resolves a parent that is a symlink */
}

bool staging_begin(Staging *staging, const char *destination, GError **error) {
    g_autofree char *parent = parent_of(destination);
    g_autofree char *folder = NULL;
    clear_abandoned(parent);
    /* Retries if another process removes the new folder as abandoned before it is locked. */
    for (staging->lock = -1; !folder || access(folder, F_OK) != 0;) {
        descriptor_close(&staging->lock);
        g_free(folder);
        folder = g_build_filename(parent, PREFIX "XXXXXX", NULL);
        if (!g_mkdtemp(folder))
            return fail_errno(error, FAILURE_HOST, "cannot write %s", destination);
        staging->lock = folder_lock(folder, LOCK_EX);
    }
    staging->path = g_build_filename(folder, "file", NULL);
    staging->folder = g_steal_pointer(&folder);
    return true;
}

bool staging_finish(const Staging *staging, const char *destination, GError **error) {
    g_autofree char *parent = parent_of(destination);
    return (path_sync(staging->path) && rename(staging->path, destination) == 0 &&
            path_sync(parent)) ||
           fail_errno(error, FAILURE_HOST, "cannot finish");
}

void staging_clear(Staging *staging) {
    if (!staging->folder)
        return;
    folder_remove(staging->folder);
    descriptor_close(&staging->lock);
    g_free(staging->folder);
    g_free(staging->path);
}
