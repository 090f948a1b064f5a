#include "code_line.h"

#include "support/text.h"

#include <string.h>

enum { OPENING_MOST_CHARACTERS = 400 };

typedef struct {
    const char *at, *rest;
    GString *text, *bare;
    Nesting nesting;
    bool triple;
} Reading;

static char plain_quote(gunichar character) {
    if (character == '"' || (character >= 0x201c && character <= 0x201e))
        return '"';
    return character == '\'' || character == 0x2018 || character == 0x2019 ? '\'' : '\0';
}

static int count_quotes(const char *at, char quote, bool curly) {
    int count = 0;
    for (; count < 3 && (*at == quote || (curly && plain_quote(g_utf8_get_char(at)) == quote));
         at = g_utf8_next_char(at))
        count++;
    return count;
}

static void put(Reading *reading, char plain) {
    g_string_append_c(reading->text, plain);
    g_string_append_c(reading->bare, plain);
    reading->at = g_utf8_next_char(reading->at);
}

static void copy(Reading *reading, bool blanked) {
    for (const char *end = g_utf8_next_char(reading->at); reading->at < end; reading->at++) {
        g_string_append_c(reading->text, *reading->at);
        g_string_append_c(reading->bare, blanked ? ' ' : *reading->at);
    }
}

static void put_quotes(Reading *reading, char quote) {
    for (int count = reading->triple ? 3 : 1; count > 0; count--)
        put(reading, quote);
}

static void read_in_string(Reading *reading) {
    Nesting *nesting = &reading->nesting;
    if (count_quotes(reading->at, nesting->quote, nesting->curly) >= (reading->triple ? 3 : 1)) {
        put_quotes(reading, nesting->quote);
        nesting->quote = '\0';
        return;
    }
    if (reading->at[0] == '\\' && reading->at[1])
        copy(reading, true);
    copy(reading, true);
}

static void read_in_code(Reading *reading) {
    gunichar character = g_utf8_get_char(reading->at);
    Nesting *nesting = &reading->nesting;
    if (plain_quote(character)) {
        nesting->quote = plain_quote(character);
        nesting->curly = character > 127;
        reading->triple = count_quotes(reading->at, nesting->quote, nesting->curly) == 3;
        put_quotes(reading, nesting->quote);
    } else if (character == '#') {
        for (put(reading, '#'); *reading->at;)
            copy(reading, true);
    } else if (g_unichar_type(character) == G_UNICODE_FORMAT) {
        reading->at = g_utf8_next_char(reading->at);
    } else if (g_unichar_type(character) == G_UNICODE_SPACE_SEPARATOR) {
        put(reading, ' ');
    } else {
        nesting->brackets += strchr("([{", *reading->at) != NULL;
        nesting->brackets -= nesting->brackets > 0 && strchr(")]}", *reading->at);
        copy(reading, false);
    }
}

CodeLine code_line_read(const char *line, Nesting before, const char *rest) {
    Reading reading = {line, rest, g_string_new(NULL), g_string_new(NULL), before, true};
    while (*reading.at)
        (reading.nesting.quote ? read_in_string : read_in_code)(&reading);
    Nesting after = reading.nesting;
    char closing[] = {after.quote, after.quote, after.quote, '\0'};
    if (after.quote && !before.quote &&
        (!reading.triple || (!after.curly && !strstr(rest, closing))))
        after.quote = '\0';
    return (CodeLine){g_string_free(reading.text, FALSE), g_string_free(reading.bare, FALSE),
                      before, after, reading.nesting.quote != '\0'};
}

void code_line_clear(CodeLine *line) {
    g_free(line->text);
    g_free(line->bare);
}

size_t code_line_indent(const CodeLine *line) {
    return strspn(line->text, " \t");
}

bool code_line_has_code(const CodeLine *line) {
    return !line->before.quote && !strchr("#", line->text[code_line_indent(line)]);
}

char *line_opening(const char *line) {
    const char *start = line + strspn(line, " \t"), *end = start;
    for (int count = 0; *end && count < OPENING_MOST_CHARACTERS; count++)
        end = g_utf8_next_char(end);
    return g_strchomp(g_strndup(start, (gsize)(end - start)));
}

bool code_line_is_statement(const CodeLine *line) {
    g_autofree char *bare = line_opening(line->bare);
    return text_matches("^(?i:import +[\\w.]+ *(,|as |#|$)|from +[\\w.]+ +import |"
                        "(async +)?def +\\w+ *\\(|class +\\w+ *[(:])"
                        "|^[\\w.]+(, *[\\w.]+)* *(: *[\\w.]+(\\[.*\\])?( \\| \\w+)* *)?[-+*/|]?="
                        "|^[[:alpha:]_][\\w.]*[(\\[]|^@\\w|^[rf]?(\"\"\"|''')",
                        bare);
}

bool code_line_is_label(const CodeLine *line) {
    g_autofree char *text = line_opening(line->text);
    return text_matches("(?i)^((python3?|py|copy|code|edit|run|download) ?)+$|^[\\w-]+\\.py:?$",
                        text);
}

static bool is_sentence(const char *text) {
    return text_matches("^[^#\"]*\\w+ \\w+,? \\w+[^#]*[[:alpha:])][.!?]$", text);
}

/* Such as `SPEED 5`, or `Improt math`. */
static bool is_mistyped_statement(const char *text) {
    return text_matches("^[A-Z][A-Z\\d_]+ +[\"'\\d[{]\\S*$|^[^.]*\\bimport\\b[\\w, ]*$|^\\(.*="
                        "|^\\w+ (math|random|botarena|itertools|functools|heapq|collections)$",
                        text);
}

bool code_line_is_prose(const CodeLine *line) {
    g_autofree char *text = line_opening(line->text);
    if (!code_line_has_code(line) || line->after.quote)
        return false;
    if (is_sentence(text) || (!line->before.brackets && code_line_is_label(line)))
        return true;
    if (line->before.brackets || code_line_is_statement(line) || is_mistyped_statement(text))
        return false;
    if (!g_ascii_islower(*text) && !strchr("_)]}\"'", *text))
        return true;
    return text_matches("^(?!(if|elif|for|while|with|except|assert|raise|del|global|return)\\b)"
                        "[a-z][^ (=[#]*(( [^ (=[#]+){3,}|( [^ (=[#]+)+[.!?])$",
                        text);
}
