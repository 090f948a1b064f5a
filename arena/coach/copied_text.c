#include "copied_text.h"

#include "support/text.h"

#include <string.h>

static void replace(char **text, const char *pattern, const char *with) {
    g_autofree char *before = *text;
    *text = text_replace(pattern, before, with);
}

/* A spreadsheet also doubles each quotation mark inside. */
static void unquote(char **text) {
    if (!text_matches("^\\s*+[\"“](?!\"\")[^\"”\\n]*+\\n", *text) &&
        !text_matches("^\\s*+\"(?!\"\")([^\"\\n]++|\"\")*+\\n", *text))
        return;
    if (!text_matches("[\"”]\\s{0,9}\\z", *text))
        return;
    replace(text, "^\\s*+[\"“]|[\"”]\\s{0,9}\\z", "");
    g_autofree char *without_pairs = text_replace("\"\"", *text, "");
    if (!strchr(without_pairs, '"'))
        replace(text, "\"\"", "\"");
}

char *copied_text_restore(const char *copied) {
    /* Escapes, and the spinner that they erase. */
    char *text = text_replace("(?m)^.*\\e\\[(2K|1G)|\\e\\[[0-?]*+[@-~]|\\A\\x{feff}", copied, "");
    replace(&text, "\\r+\\n|\\r", "\n");
    unquote(&text);
    if (text_matches("(?m)^\\h*+>[>\\h]*+(def\\h|```)", text))
        replace(&text, "(?m)^\\h*+(>\\h?)++", "");
    return text;
}
