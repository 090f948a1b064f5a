/* Creates a repository that runs a whole arena on GitHub Actions and publishes it on GitHub Pages.
 * The repository's workflow, scripts and settings are embedded from the folder files/. */
#pragma once

#include "authoring/starter.h"

/* Writes those of the repository's files that are missing. `rules` are the rules of the arena's
 * first season, or NULL for the standard rules. */
bool hosting_write(const char *folder, const Rules *rules, StarterFiles *files, GError **error);

/* Returns false if this build does not know which GitHub repository publishes botarena's releases.
 * The arena's host must then name that repository in the workflow. */
bool hosting_knows_releases(void);
