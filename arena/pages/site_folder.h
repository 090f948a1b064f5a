/* The folder of a static site, in which only our own files are replaced or removed. */
#pragma once

#include "pages/site.h"

typedef struct {
    const char *path;
    json_t *before, *now; /* manifests, which map each file's name to a stamp of its inputs */
    SiteCounts *counts;
} SiteFolder;

SiteFolder site_folder_open(const char *path, SiteCounts *counts);
void site_folder_clear(SiteFolder *folder);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(SiteFolder, site_folder_clear)

/* Returns the id of the arena that wrote the folder. Returns NULL for a new folder, and for a
 * folder whose manifest does not record the id. */
const char *site_folder_arena(const SiteFolder *folder);
void site_folder_set_arena(SiteFolder *folder, const char *id);

/* Returns the names of an earlier run's files that begin with `start`, with that prefix removed. */
GPtrArray *site_folder_list(const SiteFolder *folder, const char *start);

/* Returns true if the file exists and an earlier run wrote it with this stamp. */
bool site_folder_has(const SiteFolder *folder, const char *name, const char *stamp);
void site_folder_keep(SiteFolder *folder, const char *name);
bool site_folder_put(SiteFolder *folder, const char *name, GBytes *content, const char *stamp,
                     GError **error);

/* Saves the manifest. If the run was complete (`whole`), it first removes the files that were
 * neither put nor kept. Otherwise `error` must already be set, and is left unchanged. */
bool site_folder_finish(SiteFolder *folder, bool whole, GError **error);
/* Returns the total size of the site's own files. Call this after site_folder_finish. */
gint64 site_folder_bytes(const SiteFolder *folder);
