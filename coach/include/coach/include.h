/* The paths and globs of `include:` in bot.yaml. */
#pragma once

#include <stdbool.h>

enum { MOST_PATTERNS = 64, PATH_MOST_BYTES = 200 };

/* Returns the pattern in normal form: no leading ./, no trailing /, and / between folders. If the
 * pattern is invalid, returns NULL and sets `trouble` to a phrase such as "is longer than 200
 * bytes". */
char *include_clean(const char *typed, const char **trouble);

/* True if the pattern matches this path or a folder above it. For a folder, also true if the
 * pattern may match something inside. Hidden files and Python's caches never match. */
bool include_names(const char *pattern, const char *path, bool is_folder);
