#include "pattern.h"

#include "core/list.h"
#include "core/text.h"

#include <regex.h>

static _Thread_local TextSet patterns;
static _Thread_local regex_t **compiled; /* indexed by each pattern's number in `patterns` */

static bool is_sign(uint32_t character) {
    return character < 0xc0 || character == 0xd7 || character == 0xf7 ||
           (character >= 0x2000 && character < 0x3040) ||
           (character >= 0xfe00 && character < 0x10000) ||
           (character >= 0x1f000 && character < 0x20000);
}

/* Returns an ASCII copy of the same length, so that offsets in the copy also apply to the text. C
 * libraries differ in how they match non-ASCII characters, and an answer must give the same code on
 * every platform. */
static char *as_ascii(const char *text) {
    char *ascii = strdup(text);
    for (const char *at = text, *start; *(start = at);) {
        uint32_t character = text_next(&at);
        char *place = ascii + (start - text);
        if (character >= 0x80)
            memset(place,
                   character == U'…'    ? '.'
                   : character == U'•'  ? ' '
                   : is_sign(character) ? '~'
                                        : 'x',
                   (size_t)(at - start));
        if (character == U'•')
            *place = '*';
    }
    return ascii;
}

static bool search(const char *pattern, const char *line, regmatch_t *found) {
    int number = text_set_add(&patterns, pattern);
    if (number >= arrlen(compiled)) {
        bool any_case = text_starts(pattern, "(?i)");
        OWNED char *plain = as_ascii(pattern + (any_case ? strlen("(?i)") : 0));
        if (regcomp(arrput(compiled, malloc(sizeof(regex_t))), plain,
                    REG_EXTENDED | (any_case ? REG_ICASE : 0)) != 0)
            abort();
    }
    OWNED char *ascii = as_ascii(line);
    return regexec(compiled[number], ascii, found != NULL, found, 0) == 0;
}

bool pattern_matches(const char *pattern, const char *line) {
    return search(pattern, line, NULL);
}

const char *pattern_end(const char *pattern, const char *line) {
    regmatch_t found;
    return search(pattern, line, &found) ? line + found.rm_eo : NULL;
}

void patterns_forget(void) {
    for (int i = 0; i < arrlen(compiled); i++) {
        regfree(compiled[i]);
        free(compiled[i]);
    }
    arrfree(compiled);
    text_set_clear(&patterns);
}
