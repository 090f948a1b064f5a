/* What a new player starts from: a repository with a working bot. */
#pragma once

#include "engine/rules.h"
#include "support/error.h"

/* The names of the starter files that were written, and of those that already existed. */
typedef struct {
    GPtrArray *created, *kept;
} StarterFiles;

/* Writes the starter files that are missing. These include rules.json if `own_rules` is set. */
bool starter_write(const char *folder, const Rules *rules, bool own_rules, StarterFiles *files,
                   GError **error);

/* These are the two steps of starter_write(), for use with any new repository. The first writes a
 * file unless it exists, and adds `name` to `files` without copying the string. */
bool starter_write_missing(const char *folder, const char *name, const char *text,
                           StarterFiles *files, GError **error);
bool starter_make_repository(const char *folder, GError **error);

void starter_files_clear(StarterFiles *files);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(StarterFiles, starter_files_clear)
