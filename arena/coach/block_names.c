#include "block_names.h"

#include "support/text.h"

#include <string.h>

/* Each captures a list of the names that a line binds. */
#define DEFINITION                                                                                 \
    "(?|^(?:async +)?(?:def|class) +(\\w+)|^(?:from +\\S+ +)?import +(.*)"                         \
    "|^(\\w+(?: *, *\\w+)*) *(?::[^=]*)?=(?!=))"
#define PARAMETERS "(?|\\bdef +\\w+ *\\((.*)|\\bfor +([\\w, ()]+?) +in\\b|\\blambda +([\\w, ]+))"

static bool is_in_name(char byte) {
    return g_ascii_isalnum(byte) || byte == '_' || byte & 0x80;
}

/* But for those that follow one of the marks, as an attribute follows a dot. */
static void add_names(GHashTable *names, const char *text, const char *marks) {
    for (char previous = ' '; *text;) {
        size_t length = 0;
        while (is_in_name(text[length]))
            length++;
        if (length > 0 && !strchr(marks, previous))
            g_hash_table_add(names, g_strndup(text, length));
        if (*text != ' ')
            previous = *text;
        text += MAX(length, 1);
    }
}

static void add_bound(GHashTable *names, const char *pattern, const char *line) {
    g_autoptr(GMatchInfo) found = NULL;
    for (g_regex_match(text_regex(pattern), line, 0, &found); g_match_info_matches(found);
         g_match_info_next(found, NULL)) {
        g_autofree char *list = g_match_info_fetch(found, 1);
        add_names(names, list, ".=:");
    }
}

static GHashTable *names_new(void) {
    return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
}

static gboolean is_among(void *name, void *unused, void *names) {
    return g_hash_table_contains(names, name);
}

BlockNames block_names(const Block *block) {
    BlockNames names = {names_new(), names_new()};
    g_autoptr(GHashTable) bound = names_new();
    for (guint i = 0; i < block->lines->len; i++) {
        const CodeLine *line = block_line(block, i);
        g_autofree char *opening = line_opening(line->bare);
        add_names(names.needed, line->bare, ".");
        add_bound(bound, DEFINITION, opening);
        add_bound(bound, PARAMETERS, opening);
        if (code_line_indent(line) == 0)
            add_bound(names.offered, DEFINITION, opening);
    }
    g_hash_table_foreach_remove(names.needed, is_among, bound);
    return names;
}

void block_names_clear(BlockNames *names) {
    g_hash_table_unref(names->offered);
    g_hash_table_unref(names->needed);
}
