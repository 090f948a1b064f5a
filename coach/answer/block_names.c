#include "block_names.h"

#include <ctype.h>

static bool is_in_name(char byte) {
    return isalnum((unsigned char)byte) || byte == '_' || byte & 0x80;
}

/* Adds the names between `text` and `end`, except any name that follows a character in `marks`. For
 * example, a dot in `marks` skips attribute names. */
static void add_names(TextSet *names, const char *text, const char *end, const char *marks) {
    for (char previous = ' '; text < end;) {
        size_t length = 0;
        while (is_in_name(text[length]))
            length++;
        if (length > 0 && !strchr(marks, previous)) {
            OWNED char *name = strndup(text, length);
            text_set_add(names, name);
        }
        if (*text != ' ')
            previous = *text;
        text += MAX(length, 1);
    }
}

/* Adds the names that follow the pattern's match, up to the first character that is in `stops`. */
static void add_after(TextSet *names, const char *line, const char *pattern, const char *stops) {
    const char *list = pattern_end(pattern, line);
    if (list)
        add_names(names, list, list + strcspn(list, stops), ".=:");
}

static void add_defined(TextSet *names, const char *line) {
    add_after(names, line, "^(async +)?(def|class) +", " (:");
    add_after(names, line, "^(from +\\S+ +)?import +", "");
    if (pattern_matches("^\\w+( *, *\\w+)* *(:[^=]*)?=([^=]|$)", line))
        add_after(names, line, "^", ":=");
}

static void add_parameters(TextSet *names, const char *line) {
    add_after(names, line, "^(async +)?def +\\w+ *\\(", "");
    for (const char *at = line; (at = pattern_end("\\blambda +", at));)
        add_after(names, at, "^", ":=");
    for (const char *at = line, *end;
         (at = pattern_end("\\bfor +", at)) && (end = pattern_end(" in\\b", at));)
        add_names(names, at, end - strlen(" in"), ".");
}

BlockNames block_names(const Block *block) {
    BlockNames names = {0};
    for (const CodeLine *line = block->lines; line && line < block->lines + arrlen(block->lines);
         line++) {
        OWNED char *opening = line_opening(line->bare);
        add_names(&names.used, line->bare, strchr(line->bare, '\0'), ".");
        add_defined(&names.bound, opening);
        add_parameters(&names.bound, opening);
        if (code_line_indent(line) == 0)
            add_defined(&names.offered, opening);
    }
    return names;
}

void block_names_clear(BlockNames *names) {
    text_set_clear(&names->offered);
    text_set_clear(&names->used);
    text_set_clear(&names->bound);
}

char *name_defined_by(const CodeLine *line) {
    OWNED char *opening = line_opening(line->bare);
    const char *name = pattern_end("^(async +)?(def|class) +", opening);
    if (!name && pattern_matches("^\\w+ *(:[^=]*)?=([^=]|$)", opening))
        name = opening;
    return name && code_line_indent(line) == 0 && !line->before.brackets
               ? strndup(name, strcspn(name, " (:="))
               : NULL;
}
