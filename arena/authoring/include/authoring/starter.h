/* What a new player starts from: a repository with a working bot. */
#pragma once

#include "engine/rules.h"
#include "support/error.h"

/* The names of its files. */
typedef struct {
    GPtrArray *created, *kept;
} StarterFiles;

/* Writes the files that are missing, with rules.json among them if it has `own_rules`. */
bool starter_write(const char *folder, const Rules *rules, bool own_rules, StarterFiles *files,
                   GError **error);

/* The steps of that, for any new repository. The files borrow the name. */
bool starter_write_missing(const char *folder, const char *name, const char *text,
                           StarterFiles *files, GError **error);
bool starter_make_repository(const char *folder, GError **error);

void starter_files_clear(StarterFiles *files);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(StarterFiles, starter_files_clear)
