/* Finds placeholder comments, such as "# ... rest as before", with which a model leaves out
 * code. */
#include "coach/answer.h"

#include "code_line.h"

/* These match placeholder comments. Ordinary comments use "..." too, so dots that are followed by
 * words match only if one of the words suggests omitted code. */
static const char *const GAP_PATTERNS[] = {
    "(?i)^#\\W*\\.\\.\\.(\\W*$|.*\\b(rest|remaining|existing|previous|same|unchanged|omitted|as "
    "before|as above|(code|logic) here)\\b)",
    "(?i)^#\\W*(the )?(rest|remainder) of (the |your "
    ")?(code|logic|function|bot|file|implementation|decide)\\b",
    "(?i)^#.*\\b(code|logic|functions?|helpers?)\\b.*\\b((stays?|remains?) (the same|unchanged|as "
    "before)|omitted|goes here)\\b",
    "(?i)^#\\W*(same as (before|above)|unchanged|(your )?(existing|previous) (code|logic))( "
    "here)?\\W*$",
};

/* True if the line is a placeholder comment. A comment directly above real code is assumed to
 * describe that code, so there it counts as a placeholder only if it contains "...". */
static bool is_gap(const CodeLine *line, const char *rest) {
    OWNED char *comment = line_opening(line->text);
    if (line->before.quote || code_line_has_code(line) || *comment != '#')
        return false;
    const char *next = rest + strspn(rest, " \t");
    bool describes_next = !pattern_matches("\\.\\.\\.", comment) && *next && *next != '\n' &&
                          !text_starts(next, "pass") && !text_starts(next, "...") &&
                          !text_starts(next, "return") &&
                          (size_t)(next - rest) >= code_line_indent(line);
    for (size_t i = 0; !describes_next && i < sizeof GAP_PATTERNS / sizeof *GAP_PATTERNS; i++)
        if (pattern_matches(GAP_PATTERNS[i], comment))
            return true;
    return false;
}

int answer_find_gap(const char *code) {
    Nesting nesting = {0};
    int found = 0;
    for (int number = 1; *code && !found; number++) {
        size_t length = strcspn(code, "\n");
        OWNED char *text = strndup(code, length);
        code += length + (code[length] == '\n');
        OWNED_LINE CodeLine line = code_line_read(text, nesting, code);
        nesting = line.after;
        found = is_gap(&line, code) ? number : 0;
    }
    patterns_forget();
    return found;
}
