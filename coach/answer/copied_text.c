#include "copied_text.h"

#include "code_line.h"
#include "core/text.h"

/* Removes terminal escape sequences, and any text that they erase, such as a spinner. */
static void drop_escapes(char *text) {
    char *end = text, *line = text;
    for (const char *at = text; *at; at++) {
        const char *last =
            text_starts(at, "\033[") ? at + 2 + strspn(at + 2, "0123456789:;<=>?") : "";
        if (*last < '@' || *last > '~') {
            *end++ = *at;
            line = *at == '\n' ? end : line;
            continue;
        }
        end = text_starts(at, "\033[2K") || text_starts(at, "\033[1G") ? line : end;
        at = last;
    }
    *end = '\0';
}

static void mend_line_ends(char *text) {
    char *end = text;
    for (const char *at = text; *at;) {
        size_t returns = strspn(at, "\r"), breaks = at[returns] == '\n' ? 0 : returns;
        end = (char *)memset(end, '\n', breaks) + breaks;
        at += returns;
        if (*at)
            *end++ = *at++;
    }
    *end = '\0';
}

static bool has_lone_quote(const char *text, const char *end) {
    for (; text < end; text++)
        if (*text == '"' && *++text != '"')
            return true;
    return false;
}

/* Removes quotation marks that enclose the whole text. A spreadsheet also doubles every quotation
 * mark inside the text, and that is undone too. */
static void unquote(char *text) {
    const char *start = text + strspn(text, " \t\n"), *line_end = strchrnul(start, '\n');
    uint32_t opening = *start ? text_next(&start) : 0;
    size_t size = strlen(start);
    while (size > 0 && strchr(" \t\n", start[size - 1]))
        size--;
    size_t closing =
        size >= 3 && text_starts(start + size - 3, "”") ? 3 : size && start[size - 1] == '"';
    if ((opening != '"' && opening != U'“') || !closing || !*line_end ||
        text_starts(start, "\"\"") || has_lone_quote(start, line_end) ||
        memmem(start, (size_t)(line_end - start), "”", 3))
        return;
    memmove(text, start, size - closing);
    text[size - closing] = '\0';
    if (has_lone_quote(text, strchr(text, '\0')))
        return;
    char *end = text;
    for (const char *at = text; *at; at += 1 + (*at == '"'))
        *end++ = *at;
    *end = '\0';
}

static const char *skip_space(const char *text) {
    const char *next = text;
    return *text && (*text == '\t' || is_space(text_next(&next))) ? text_skip(text, 1) : text;
}

static const char *skip_spaces(const char *text) {
    while (skip_space(text) != text)
        text = skip_space(text);
    return text;
}

/* Returns the rest of the line after any leading ">" marks, which mail programs add when
 * quoting. */
static const char *skip_marks(const char *line) {
    if (*skip_spaces(line) == '>')
        for (line = skip_spaces(line); *line == '>';)
            line = skip_space(line + 1);
    return line;
}

static bool quotes_code(const char *text) {
    for (; text; text = strchr(text, '\n')) {
        text += *text == '\n';
        const char *code = text;
        while (skip_marks(code) != code)
            code = skip_spaces(skip_marks(code));
        if (code != text && (text_starts(code, "```") ||
                             (text_starts(code, "def") && skip_space(code + 3) != code + 3)))
            return true;
    }
    return false;
}

char *copied_text_restore(const char *copied) {
    char *text = strdup(copied + (text_starts(copied, "\ufeff") ? 3 : 0)), *end = text;
    drop_escapes(text);
    mend_line_ends(text);
    unquote(text);
    if (!quotes_code(text))
        return text;
    for (const char *at = skip_marks(text); *at;)
        if ((*end++ = *at++) == '\n')
            at = skip_marks(at);
    *end = '\0';
    return text;
}
