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
void starter_files_clear(StarterFiles *files);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(StarterFiles, starter_files_clear)
