/* A repository that is a whole arena, on GitHub Actions and Pages. */
#pragma once

#include "authoring/starter.h"

/* Writes the files that are missing. The rules are those of its first season, or NULL for the
 * standard ones. */
bool hosting_write(const char *folder, const Rules *rules, StarterFiles *files, GError **error);

/* False if this build does not know which repository releases it, so that the host must say. */
bool hosting_knows_releases(void);
