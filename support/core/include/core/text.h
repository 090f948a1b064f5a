/* Making text, and making a stranger's safe to show. Each `char *` that is given is the caller's to
 * free. */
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

/* A stream that collects a text. It must stay in its place while it is open. */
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
/* Cuts the white space off its end, in place. */
char *text_chomp(char *text);

/* Reads one character and moves past it. A byte that is no UTF-8 gives U+FFFD. */
uint32_t text_next(const char **at);
/* What follows that many characters. */
const char *text_skip(const char *text, int characters);

/* Valid UTF-8 in which every control character but newline and tab is replaced by U+FFFD. */
char *text_printable(const char *text);
/* The same on one trimmed line, cut with an ellipsis if it has more characters than `most`. */
char *text_line(const char *text, int most);
/* The same, cut in its middle, since names often differ only at their ends. */
char *text_abridged(const char *text, int most);
/* The terminal columns that it takes. */
int text_width(const char *text);

/* "s" unless the count is 1. */
const char *plural(int64_t count);
