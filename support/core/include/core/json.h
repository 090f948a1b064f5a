/* Writes the values of JSON to a stream that no other thread has. */
#pragma once

#include <stdio.h>
#include <string.h>

static inline void put(FILE *out, const char *text) {
    while (*text)
        putc_unlocked(*text++, out);
}

/* Each puts `before` first, as it is. A number is finite, and reads back exactly. */
void put_number(FILE *out, const char *before, double number);
/* In ASCII alone, so that no control character of any set reaches a terminal. */
void put_text(FILE *out, const char *before, const char *text);
