/* support/core has the helpers for strings, lists, tables and JSON output that do not need GLib.
 * This header builds strings, and makes untrusted text safe to display. The caller must free each
 * newly allocated `char *` that is returned. */
#pragma once

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define PRINTF_LIKE(format_at) __attribute__((format(printf, format_at, (format_at) + 1)))

/* A pointer that is freed at the end of its scope. */
#define OWNED __attribute__((cleanup(free_owned)))
static inline void free_owned(void *variable) {
    free(*(void **)variable);
}

char *text_format(const char *format, ...) PRINTF_LIKE(1);

/* A stream that collects its output in a string. The struct must not be moved while it is open. */
typedef struct {
    FILE *out;
    char *text;
    size_t size;
} Collector;

FILE *collector_open(Collector *collector);
char *collector_close(Collector *collector);

static inline bool text_starts(const char *text, const char *start) {
    return strncmp(text, start, strlen(start)) == 0;
}

bool text_ends(const char *text, const char *end);
/* Removes trailing white space in place, and returns the same pointer. */
char *text_chomp(char *text);

/* Returns the character at `*at` and advances past it. An invalid UTF-8 byte is read as U+FFFD. */
uint32_t text_next(const char **at);
/* Returns a pointer to the text after its first `characters` UTF-8 characters. */
const char *text_skip(const char *text, int characters);

/* Returns a valid UTF-8 copy, with U+FFFD for every control character except newline and tab. */
char *text_printable(const char *text);
/* Like text_printable, but returns one trimmed line. A line of more than `most` characters is cut
 * and ends in an ellipsis. */
char *text_line(const char *text, int most);
/* Like text_line, but shortens a long line in the middle, because names often differ only in their
 * last characters. */
char *text_abridged(const char *text, int most);
/* Returns the text's width in terminal columns. */
int text_width(const char *text);

/* "s" unless the count is 1. */
const char *plural(int64_t count);
