/* Writes JSON values to a stream. The stream is not locked, so no other thread may use it. */
#pragma once

#include <stdio.h>
#include <string.h>

static inline void put(FILE *out, const char *text) {
    while (*text)
        putc_unlocked(*text++, out);
}

/* Both functions first write `before`, unescaped. The number must be finite, and is written so that
 * it parses back to exactly the same value. */
void put_number(FILE *out, const char *before, double number);
/* Writes a JSON string in pure ASCII, so that no control character of any character set reaches a
 * terminal. */
void put_text(FILE *out, const char *before, const char *text);
