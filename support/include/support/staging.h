/* A large file that is written in a hidden folder beside its place, and then moved there whole. */
#pragma once

#include "support/files.h"

typedef struct {
    char *folder, *path; /* the file is to be written at `path` */
    Descriptor lock;
} Staging;

/* Also clears the folders that killed processes left there. */
bool staging_begin(Staging *staging, const char *destination, GError **error);

/* Syncs the file, and replaces the destination with it. */
bool staging_finish(const Staging *staging, const char *destination, GError **error);

void staging_clear(Staging *staging);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Staging, staging_clear)
