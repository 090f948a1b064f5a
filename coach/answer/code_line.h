/* Scans one line of an answer just enough to tell Python strings and comments from other code.
 * Nothing here parses or runs the code. */
#pragma once

#include "core/list.h"
#include "core/text.h"
#include "pattern.h"

/* The string and the brackets that are still open between two lines. */
typedef struct {
    char quote; /* the quote character of an open triple-quoted string, or 0 */
    bool curly; /* the open string began with curly quotes */
    int brackets;
} Nesting;

typedef struct {
    char *text; /* the line, with spaces and quotes made ASCII outside strings and comments */
    char *bare; /* a copy of `text`, with the contents of strings and comments blanked */
    Nesting before, after;
    bool ends_in_string; /* the line ends inside a string, triple-quoted or not */
} CodeLine;

/* Scans one line. `rest` is the text after the line. If the line opens a triple-quoted string that
 * `rest` never closes, the string is treated as ending with the line. */
CodeLine code_line_read(const char *line, Nesting before, const char *rest);
void code_line_clear(CodeLine *line);
#define OWNED_LINE __attribute__((cleanup(code_line_clear)))

size_t code_line_indent(const CodeLine *line);

/* False for a blank line, a comment, and the inside of a string. */
bool code_line_has_code(const CodeLine *line);

/* True if the line begins like a definition, an import, an assignment or a call. */
bool code_line_is_statement(const CodeLine *line);

/* True if the line is ordinary text for a person to read. False if it may be code, even mistyped
 * code. */
bool code_line_is_prose(const CodeLine *line);

/* True for a label that a chat interface shows above code, such as "Copy code". */
bool code_line_is_label(const CodeLine *line);

/* Returns a copy of the line without its indent. A long line is truncated, so that matching a
 * pattern against it stays fast. */
char *line_opening(const char *line);
/* True if the pattern matches line_opening(line). */
bool line_matches(const char *pattern, const char *line);
/* True for a Unicode space of any width, but not for a tab. */
bool is_space(uint32_t character);
