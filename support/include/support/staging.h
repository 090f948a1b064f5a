/* Writes a large file in a hidden folder beside its destination, then moves it into place whole. */
#pragma once

#include "support/files.h"

typedef struct {
    char *folder, *path; /* the caller writes the file at `path` */
    Descriptor lock;
} Staging;

/* Creates the hidden folder. Also removes any such folders that killed processes left beside it. */
bool staging_begin(Staging *staging, const char *destination, GError **error);

/* Syncs the file, and replaces the destination with it. */
bool staging_finish(const Staging *staging, const char *destination, GError **error);

void staging_clear(Staging *staging);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Staging, staging_clear)
