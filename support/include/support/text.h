/* The helpers for text that only the hosts need. */
#pragma once

#include "core/text.h"

#include <glib.h>

/* The text without a leading UTF-8 byte-order mark. */
const char *text_skip_bom(const char *text, gsize *size);

/* The pattern is a literal in Perl's syntax, and is compiled once for the whole process. */
bool text_matches(const char *pattern, const char *text);

/* Valid UTF-8 with each match of such a pattern replaced. */
char *text_replace(const char *pattern, const char *text, const char *with);

/* The index of a name in a list, or -1. The name may be NULL. */
int text_index(const char *name, const char *const *names, int count);

/* The candidate that a mistyped word most likely meant, or NULL if none is near. */
const char *text_nearest(const char *word, const char *const *candidates, int count);

/* " Did you mean 'x'?", or an empty string. */
char *text_suggestion(const char *word, const char *const *candidates, int count);

/* In UTC: 2030-01-31T23:59:00Z, 2030-01-31 23:59 and 2030-01-31. */
typedef struct {
    char iso[32], minute[32], day[32];
} TimeText;

TimeText text_of_time(gint64 seconds);

/* In double quotes, as JSON, YAML and Python all read it. */
char *text_quoted(const char *text);

/* A stranger's name for a model to read: in double quotes that nothing in it can close, and still
 * short enough for a name. */
char *text_as_data(const char *name);

/* An array that owns its texts, such as the problems that a service met and went on from. */
GPtrArray *texts_new(void);
void texts_add(GPtrArray *texts, const char *format, ...) G_GNUC_PRINTF(2, 3);
