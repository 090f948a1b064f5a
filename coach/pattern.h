/* POSIX extended regular expressions, for matching one short line at a time.
 *
 * A pattern that begins with (?i) ignores case. To be independent of the locale, patterns and lines
 * are converted to ASCII first: each byte of a non-ASCII letter becomes x, "…" becomes three dots,
 * "•" becomes a star, and each byte of any other symbol becomes ~. */
#pragma once

#include <stdbool.h>

/* \w, for use inside brackets. */
#define WORD "[:alnum:]_"

bool pattern_matches(const char *pattern, const char *line);
/* Returns a pointer to the text after the first match, or NULL if there is no match. */
const char *pattern_end(const char *pattern, const char *line);
/* Frees the calling thread's cache of compiled patterns. */
void patterns_forget(void);
