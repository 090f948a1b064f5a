#include "code_line.h"

#include <ctype.h>
#include <string.h>

enum { OPENING_MOST_CHARACTERS = 400 };

typedef struct {
    const char *at;
    char *text, *bare; /* where to write the next byte of each output */
    Nesting nesting;
    bool triple;
} Reading;

bool is_space(uint32_t character) {
    return character == ' ' || character == 0xa0 || character == 0x1680 ||
           (character >= 0x2000 && character <= 0x200a) || character == 0x202f ||
           character == 0x205f || character == 0x3000;
}

static bool is_invisible(uint32_t character) {
    return character == 0xad || character == 0x61c || character == 0x180e || character == 0xfeff ||
           (character >= 0x200b && character <= 0x200f) ||
           (character >= 0x202a && character <= 0x202e) ||
           (character >= 0x2060 && character <= 0x206f);
}

static uint32_t first_of(const char *text) {
    return text_next(&text);
}

static char plain_quote(uint32_t character) {
    if (character == '"' || (character >= 0x201c && character <= 0x201e))
        return '"';
    return character == '\'' || character == 0x2018 || character == 0x2019 ? '\'' : '\0';
}

static int count_quotes(const char *at, char quote, bool curly) {
    int count = 0;
    for (; count < 3 && (*at == quote || (curly && plain_quote(first_of(at)) == quote));
         at = text_skip(at, 1))
        count++;
    return count;
}

static void put(Reading *reading, char plain) {
    *reading->text++ = *reading->bare++ = plain;
    reading->at = text_skip(reading->at, 1);
}

static void copy(Reading *reading, bool blanked) {
    for (const char *end = text_skip(reading->at, 1); reading->at < end; reading->at++) {
        *reading->text++ = *reading->at;
        *reading->bare++ = blanked ? ' ' : *reading->at;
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
    uint32_t character = first_of(reading->at);
    Nesting *nesting = &reading->nesting;
    if (plain_quote(character)) {
        nesting->quote = plain_quote(character);
        nesting->curly = character > 127;
        reading->triple = count_quotes(reading->at, nesting->quote, nesting->curly) == 3;
        put_quotes(reading, nesting->quote);
    } else if (character == '#') {
        for (put(reading, '#'); *reading->at;)
            copy(reading, true);
    } else if (is_invisible(character)) {
        reading->at = text_skip(reading->at, 1);
    } else if (is_space(character)) {
        put(reading, ' ');
    } else {
        nesting->brackets += strchr("([{", *reading->at) != NULL;
        nesting->brackets -= nesting->brackets > 0 && strchr(")]}", *reading->at);
        copy(reading, false);
    }
}

CodeLine code_line_read(const char *line, Nesting before, const char *rest) {
    char *text = calloc(strlen(line) + 1, 1), *bare = calloc(strlen(line) + 1, 1);
    Reading reading = {.at = line, .text = text, .bare = bare, .nesting = before, .triple = true};
    while (*reading.at)
        (reading.nesting.quote ? read_in_string : read_in_code)(&reading);
    Nesting after = reading.nesting;
    char closing[] = {after.quote, after.quote, after.quote, '\0'};
    if (after.quote && !before.quote &&
        (!reading.triple || (!after.curly && !strstr(rest, closing))))
        after.quote = '\0';
    return (CodeLine){.text = text,
                      .bare = bare,
                      .before = before,
                      .after = after,
                      .ends_in_string = reading.nesting.quote != '\0'};
}

void code_line_clear(CodeLine *line) {
    free(line->text);
    free(line->bare);
}

size_t code_line_indent(const CodeLine *line) {
    return strspn(line->text, " \t");
}

bool code_line_has_code(const CodeLine *line) {
    return !line->before.quote && !strchr("#", line->text[code_line_indent(line)]);
}

char *line_opening(const char *line) {
    const char *start = line + strspn(line, " \t");
    return text_chomp(strndup(start, (size_t)(text_skip(start, OPENING_MOST_CHARACTERS) - start)));
}

bool line_matches(const char *pattern, const char *line) {
    OWNED char *opening = line_opening(line);
    return pattern_matches(pattern, opening);
}

#define DOTTED "[" WORD ".]+"

bool code_line_is_statement(const CodeLine *line) {
    return line_matches("(?i)^(import +" DOTTED " *(,|as |#|$)|from +" DOTTED " +import |"
                        "(async +)?def +\\w+ *\\(|class +\\w+ *[(:]|" DOTTED "(, *" DOTTED
                        ")* *(: *" DOTTED "(\\[.*\\])?( \\| \\w+)* *)?[-+*/|]?=|"
                        "[[:alpha:]_][" WORD ".]*[([]|@\\w|[rf]?(\"\"\"|'''))",
                        line->bare);
}

bool code_line_is_label(const CodeLine *line) {
    return line_matches(
        "(?i)^((python3?|py|copy|code|edit|run|download) ?)+$|^[" WORD "-]+\\.py:?$", line->text);
}

static bool is_sentence(const char *text) {
    return pattern_matches("^[^#\"]*\\w \\w+,? \\w[^#]*[[:alpha:])][.!?]$", text);
}

/* True for a line that looks like Python with a typo, such as `SPEED 5` or `Improt math`. */
static bool is_mistyped_statement(const char *text) {
    return pattern_matches("^([A-Z][A-Z0-9_]+ +[\"'0-9[{]\\S*$|([^.]*[^." WORD
                           "])?import([, ][" WORD ", ]*)?$|\\(.*=|"
                           "\\w+ (math|random|botarena|itertools|functools|heapq|collections)$)",
                           text);
}

bool code_line_is_prose(const CodeLine *line) {
    OWNED char *text = line_opening(line->text);
    if (!code_line_has_code(line) || line->after.quote)
        return false;
    if (is_sentence(text) || (!line->before.brackets && code_line_is_label(line)))
        return true;
    if (line->before.brackets || code_line_is_statement(line) || is_mistyped_statement(text))
        return false;
    if (!islower((unsigned char)*text) && !strchr("_)]}\"'", *text))
        return true;
    return !pattern_matches("^(if|elif|for|while|with|except|assert|raise|del|global|return)\\b",
                            text) &&
           pattern_matches("^[a-z][^ (=[#]*(( [^ (=[#]+){3,}|( [^ (=[#]+)+[.!?])$", text);
}
