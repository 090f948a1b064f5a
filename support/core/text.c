#include "core/text.h"

#include <ctype.h>
#include <limits.h>
#include <locale.h>
#include <stdarg.h>
#include <wchar.h>

enum { REPLACEMENT = 0xfffd, FIRST_COMBINING = 0x300 };

char *text_format(const char *format, ...) {
    char *text;
    va_list arguments;
    va_start(arguments, format);
    if (vasprintf(&text, format, arguments) < 0)
        abort();
    va_end(arguments);
    return text;
}

FILE *collector_open(Collector *collector) {
    if (!(collector->out = open_memstream(&collector->text, &collector->size)))
        abort();
    return collector->out;
}

char *collector_close(Collector *collector) {
    if (fclose(collector->out) != 0)
        abort();
    return collector->text;
}

bool text_ends(const char *text, const char *end) {
    return strlen(text) >= strlen(end) && strcmp(text + strlen(text) - strlen(end), end) == 0;
}

char *text_chomp(char *text) {
    for (size_t length = strlen(text); length > 0 && isspace((unsigned char)text[length - 1]);)
        text[--length] = '\0';
    return text;
}

/* mbrtowc is not used, because it decodes UTF-8 only if a locale is installed, and a jail has
 * none. */
uint32_t text_next(const char **at) {
    static const uint32_t least[] = {0, 0x80, 0x800, 0x10000};
    const unsigned char *bytes = (const unsigned char *)(*at)++;
    if (*bytes < 0x80)
        return *bytes;
    int more = (*bytes >= 0xc0) + (*bytes >= 0xe0) + (*bytes >= 0xf0), read = 0;
    uint32_t character = *bytes & 0x7f >> more;
    while (read < more && (bytes[read + 1] & 0xc0) == 0x80)
        character = character << 6 | (bytes[++read] & 0x3f);
    if (!more || read < more || character < least[more] || character > 0x10ffff ||
        character >> 11 == 0x1b)
        return REPLACEMENT;
    *at += more;
    return character;
}

const char *text_skip(const char *text, int characters) {
    while (*text && characters-- > 0)
        text_next(&text);
    return text;
}

/* Returns true for control characters. These include direction overrides, which would reorder the
 * rest of a line, and U+FFFE and U+FFFF, which XML forbids. */
static bool is_control(uint32_t character) {
    return character < ' ' || (character >= 0x7f && character < 0xa0) ||
           (character >= 0x2028 && character <= 0x202e) ||
           (character >= 0x2066 && character <= 0x2069) || character == 0xfffe ||
           character == 0xffff;
}

char *text_printable(const char *text) {
    char *printable = malloc(3 * strlen(text) + 1), *end = printable;
    for (const char *start; *(start = text);) {
        uint32_t character = text_next(&text);
        if (character == '\n' || character == '\t' ||
            !(is_control(character) || character == REPLACEMENT))
            end = mempcpy(end, start, (size_t)(text - start));
        else if (character != '\r' || *text != '\n')
            end = stpcpy(end, "\ufffd");
    }
    *end = '\0';
    return printable;
}

char *text_line(const char *text, int most) {
    OWNED char *printable = text_printable(text);
    for (char *at = printable; (at = strpbrk(at, "\n\t"));)
        *at = ' ';
    const char *line = text_chomp(printable + strspn(printable, " "));
    return *text_skip(line, most)
               ? text_format("%.*s…", (int)(text_skip(line, most - 1) - line), line)
               : strdup(line);
}

char *text_abridged(const char *text, int most) {
    OWNED char *line = text_line(text, INT_MAX);
    int length = 0, kept = most / 3;
    for (const char *at = line; *at; text_next(&at))
        length++;
    return length <= most ? strdup(line)
                          : text_format("%.*s…%s", (int)(text_skip(line, most - 1 - kept) - line),
                                        line, text_skip(line, length - kept));
}

static int character_width(uint32_t character) {
    if (character < FIRST_COMBINING)
        return 1;
#ifdef __GLIBC__ /* glibc knows character widths only in a Unicode locale */
    static _Atomic(locale_t) unicode;
    if (!unicode)
        unicode = newlocale(LC_CTYPE_MASK, "C.UTF-8", NULL);
    locale_t before = uselocale(unicode);
    int width = wcwidth((wchar_t)character);
    uselocale(before);
    return abs(width);
#else
    return abs(wcwidth((wchar_t)character));
#endif
}

int text_width(const char *text) {
    int width = 0;
    while (*text)
        width += character_width(text_next(&text));
    return width;
}

const char *plural(int64_t count) {
    return count == 1 ? "" : "s";
}
