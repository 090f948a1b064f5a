/* Text helpers that only the host programs need. The rest are in core/text.h. */
#pragma once

#include "core/text.h"

#include <glib.h>

/* Returns the text after any leading UTF-8 byte-order mark, and reduces `*size` to match. */
const char *text_skip_bom(const char *text, gsize *size);

/* The pattern is a Perl-style regular expression. It must be a string literal, because it is
 * compiled once and cached by its pointer. */
bool text_matches(const char *pattern, const char *text);

/* Returns a copy of the text, which must be valid UTF-8, with each match replaced. The pattern is
 * as for text_matches. */
char *text_replace(const char *pattern, const char *text, const char *with);

/* Returns the index of `name` in `names`, or -1. `name` may be NULL. */
int text_index(const char *name, const char *const *names, int count);

/* Returns the candidate that a mistyped word most likely meant, or NULL if none is close. */
const char *text_nearest(const char *word, const char *const *candidates, int count);

/* Returns " Did you mean 'x'?", or an empty string if no candidate is close. */
char *text_suggestion(const char *word, const char *const *candidates, int count);

/* A UTC time in three formats: 2030-01-31T23:59:00Z, 2030-01-31 23:59 and 2030-01-31. */
typedef struct {
    char iso[32], minute[32], day[32];
} TimeText;

TimeText text_of_time(gint64 seconds);

/* Returns the text as a double-quoted string that is valid in JSON, YAML and Python. */
char *text_quoted(const char *text);

/* Quotes an untrusted name for a language model to read. The name is shortened, and nothing in it
 * can close the double quotes around it. */
char *text_as_data(const char *name);

/* Returns an empty array that frees its strings. Services use it for non-fatal error messages. */
GPtrArray *texts_new(void);
void texts_add(GPtrArray *texts, const char *format, ...) G_GNUC_PRINTF(2, 3);
