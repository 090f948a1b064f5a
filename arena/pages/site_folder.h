/* The folder of a static site, in which only our own files are replaced or removed. */
#pragma once

#include "pages/site.h"

typedef struct {
    const char *path;
    json_t *before, *now; /* manifests: each file, with a stamp of what it was made from */
    SiteCounts *counts;
} SiteFolder;

SiteFolder site_folder_open(const char *path, SiteCounts *counts);
void site_folder_clear(SiteFolder *folder);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(SiteFolder, site_folder_clear)

/* The arena that wrote it. NULL for a new folder, and for one from a release that did not say. */
const char *site_folder_arena(const SiteFolder *folder);
void site_folder_set_arena(SiteFolder *folder, const char *id);

/* The names that an earlier run wrote and that start so, without that start. */
GPtrArray *site_folder_list(const SiteFolder *folder, const char *start);

/* True if the file is there, from an earlier run and with this stamp. */
bool site_folder_has(const SiteFolder *folder, const char *name, const char *stamp);
void site_folder_keep(SiteFolder *folder, const char *name);
bool site_folder_put(SiteFolder *folder, const char *name, GBytes *content, const char *stamp,
                     GError **error);

/* After a `whole` run, it removes the files that were neither put nor kept. Otherwise `error` is
 * already set, and stays. */
bool site_folder_finish(SiteFolder *folder, bool whole, GError **error);
/* Of our own files, once it is finished. */
gint64 site_folder_bytes(const SiteFolder *folder);
