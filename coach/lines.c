#include "coach/lines.h"

#include "core/list.h"
#include "core/text.h"
#include "pattern.h"

/* Only the start of a long line is searched, because some patterns take time quadratic in the
 * line's length, and the code may be untrusted. */
enum { MOST_BYTES_SEARCHED_IN_A_LINE = 1000 };

char *lines_find(const SourceText *files, const char *pattern) {
    char *found = NULL;
    for (int i = 0; !found && i < arrlen(files); i++) {
        const char *rest = files[i].text;
        for (int number = 1; !found && *rest; number++) {
            size_t length = strcspn(rest, "\n");
            OWNED char *line = strndup(rest, MIN(length, MOST_BYTES_SEARCHED_IN_A_LINE));
            found =
                pattern_matches(pattern, line) ? text_format("%s:%d", files[i].name, number) : NULL;
            rest += length + (rest[length] == '\n');
        }
    }
    patterns_forget();
    return found ? found : strdup("");
}

void source_texts_free(SourceText *files) {
    for (int i = 0; i < arrlen(files); i++) {
        free(files[i].name);
        free(files[i].text);
    }
    arrfree(files);
}
