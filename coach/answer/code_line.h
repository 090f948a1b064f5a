/* One line of an answer, read as Python only so far as to tell its strings and comments from the
 * rest. Nothing here parses or runs it. */
#pragma once

#include "core/list.h"
#include "core/text.h"
#include "pattern.h"

/* What is open between two lines. */
typedef struct {
    char quote; /* of a string in triple quotes, or 0 */
    bool curly; /* that string began with typographer's quotes */
    int brackets;
} Nesting;

typedef struct {
    char *text; /* with plain spaces and quotes, outside strings and comments */
    char *bare; /* the same bytes, with the insides of strings and comments blanked */
    Nesting before, after;
    bool ends_in_string; /* of any kind */
} CodeLine;

/* `rest` is the text after the line. Triple quotes that it never closes end with the line. */
CodeLine code_line_read(const char *line, Nesting before, const char *rest);
void code_line_clear(CodeLine *line);
#define OWNED_LINE __attribute__((cleanup(code_line_clear)))

size_t code_line_indent(const CodeLine *line);

/* False for a blank line, a comment, and the inside of a string. */
bool code_line_has_code(const CodeLine *line);

/* True if it begins as a definition, an import, an assignment or a call does. */
bool code_line_is_statement(const CodeLine *line);

/* True for words that are addressed to a person. A line that may be mistyped code is not prose. */
bool code_line_is_prose(const CodeLine *line);

/* True for a label that a chat puts over its code, such as "Copy code". */
bool code_line_is_label(const CodeLine *line);

/* The start of a line from its first word on, short enough for any pattern. */
char *line_opening(const char *line);
/* True if that start matches. */
bool line_matches(const char *pattern, const char *line);
/* Of any width, but no tab. */
bool is_space(uint32_t character);
