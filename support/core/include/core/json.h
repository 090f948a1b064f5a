/* Writes JSON values to a stream. The stream is not locked, so no other thread may use it. */
#pragma once

#include <stdio.h>
#include <string.h>

static inline void put(FILE *out, const char *text) {
    while (*text)
        putc_unlocked(*text++, out);
}

/* put_number and put_text first write `before`, unescaped. The number must be finite, and is
 * written so that it parses back to exactly the same value. */
void put_number(FILE *out, const char *before, double number);
/* Writes a JSON string in pure ASCII. Characters below space or beyond ASCII are escaped, so that
 * the text cannot send escape codes to a terminal. */
void put_text(FILE *out, const char *before, const char *text);
