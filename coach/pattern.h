/* POSIX's extended regular expressions, for one short line at a time.
 *
 * A pattern that begins with (?i) ignores case. So that no locale has a say, all is matched as
 * ASCII: any other letter counts as x's, "…" as three dots, "•" as a star, and other signs as ~. */
#pragma once

#include <stdbool.h>

/* \w, for use inside brackets. */
#define WORD "[:alnum:]_"

bool pattern_matches(const char *pattern, const char *line);
/* What follows the first match, or NULL. */
const char *pattern_end(const char *pattern, const char *line);
/* Each thread keeps the patterns that it has compiled, until it calls this. */
void patterns_forget(void);
