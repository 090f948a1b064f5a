/* The paths and globs of `include:` in bot.yaml. */
#pragma once

#include <stdbool.h>

enum { MOST_PATTERNS = 64, PATH_MOST_BYTES = 200 };

/* One spelling of what was typed: no ./ before it, no / after it, and / between folders. Or NULL,
 * with what is wrong with it: "is longer than 200 bytes". */
char *include_clean(const char *typed, const char **trouble);

/* True if it names this file or a folder above it. For a folder, also if it may name something in
 * it. It never names what is hidden, or Python's caches. */
bool include_names(const char *pattern, const char *path, bool is_folder);
