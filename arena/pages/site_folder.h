/* The folder of a static site. A manifest in it lists the files that botarena wrote, and only those
 * files are ever replaced or removed. */
#pragma once

#include "pages/site.h"

typedef struct {
    const char *path;
    json_t *before, *now; /* the old and new manifests: each maps a file to a stamp of its inputs */
    SiteCounts *counts;
} SiteFolder;

SiteFolder site_folder_open(const char *path, SiteCounts *counts);
void site_folder_clear(SiteFolder *folder);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(SiteFolder, site_folder_clear)

/* Returns the id of the arena that wrote the folder. Returns NULL for a new folder, and for a
 * folder whose manifest does not record the id. */
const char *site_folder_arena(const SiteFolder *folder);
void site_folder_set_arena(SiteFolder *folder, const char *id);

/* Returns the file names in the old manifest that begin with `start`, with that prefix removed. */
GPtrArray *site_folder_list(const SiteFolder *folder, const char *start);

/* Returns true if the file exists and an earlier build wrote it with this stamp. */
bool site_folder_has(const SiteFolder *folder, const char *name, const char *stamp);
void site_folder_keep(SiteFolder *folder, const char *name);
bool site_folder_put(SiteFolder *folder, const char *name, GBytes *content, const char *stamp,
                     GError **error);

/* Saves the manifest. Pass `whole` as true if the build succeeded: old files that were not given to
 * site_folder_put or site_folder_keep are then removed first. If `whole` is false, `error` must
 * already be set, and is left unchanged. */
bool site_folder_finish(SiteFolder *folder, bool whole, GError **error);
/* Returns the total size of the site's own files. Call this after site_folder_finish. */
gint64 site_folder_bytes(const SiteFolder *folder);
