#include "support/text.h"

#include <jansson.h>
#include <string.h>
#include <time.h>

const char *text_skip_bom(const char *text, gsize *size) {
    if (*size < 3 || memcmp(text, "\xef\xbb\xbf", 3) != 0)
        return text;
    *size -= 3;
    return text + 3;
}

int text_index(const char *name, const char *const *names, int count) {
    for (int i = 0; i < count; i++)
        if (g_strcmp0(name, names[i]) == 0)
            return i;
    return -1;
}

enum { LONGEST_COMPARED = 80 };

/* Returns the edit distance between two words. Swapping two adjacent letters counts as one edit. */
static int edit_distance(const char *a, const char *b) {
    int rows = (int)strnlen(a, LONGEST_COMPARED), columns = (int)strnlen(b, LONGEST_COMPARED);
    int edits[LONGEST_COMPARED + 1][LONGEST_COMPARED + 1] = {{0}};
    for (int i = 0; i <= rows; i++)
        for (int j = 0; j <= columns; j++) {
            if (i == 0 || j == 0) {
                edits[i][j] = i + j;
                continue;
            }
            int changed = g_ascii_tolower(a[i - 1]) != g_ascii_tolower(b[j - 1]);
            int best =
                MIN(edits[i - 1][j - 1] + changed, MIN(edits[i - 1][j], edits[i][j - 1]) + 1);
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
                best = MIN(best, edits[i - 2][j - 2] + 1);
            edits[i][j] = best;
        }
    return edits[rows][columns];
}

const char *text_nearest(const char *word, const char *const *candidates, int count) {
    const char *nearest = NULL;
    int least = (int)strnlen(word, LONGEST_COMPARED) / 3 + 2;
    for (int i = 0; i < count; i++) {
        int distance = edit_distance(word, candidates[i]);
        if (strlen(word) >= 3 && (strstr(candidates[i], word) || strstr(word, candidates[i])))
            distance = MIN(distance, 2);
        if (distance < least) {
            least = distance;
            nearest = candidates[i];
        }
    }
    return nearest;
}

char *text_suggestion(const char *word, const char *const *candidates, int count) {
    const char *nearest = text_nearest(word, candidates, count);
    return nearest ? g_strdup_printf(" Did you mean '%s'?", nearest) : g_strdup("");
}

TimeText text_of_time(gint64 seconds) {
    TimeText text = {.iso = ""};
    struct tm parts;
    if (gmtime_r(&(time_t){seconds}, &parts)) {
        strftime(text.iso, sizeof text.iso, "%Y-%m-%dT%H:%M:%SZ", &parts);
        strftime(text.minute, sizeof text.minute, "%Y-%m-%d %H:%M", &parts);
        strftime(text.day, sizeof text.day, "%Y-%m-%d", &parts);
    }
    return text;
}

char *text_quoted(const char *text) {
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    json_t *value = json_string_nocheck(valid);
    char *quoted = json_dumps(value, JSON_ENCODE_ANY);
    json_decref(value);
    return quoted;
}

char *text_as_data(const char *name) {
    enum { MOST_CHARACTERS = 40 };
    g_autofree char *line = text_abridged(name, MOST_CHARACTERS),
                    *plain = text_replace("[\"`|“”„＂]", line, "'");
    return g_strconcat("\"", plain, "\"", NULL);
}

GPtrArray *texts_new(void) {
    return g_ptr_array_new_with_free_func(g_free);
}

void texts_add(GPtrArray *texts, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_ptr_array_add(texts, g_strdup_vprintf(format, arguments));
    va_end(arguments);
}

static const GRegex *text_regex(const char *pattern) {
    static GMutex mutex;
    static GHashTable *compiled;
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&mutex);
    compiled = compiled ? compiled : g_hash_table_new(NULL, NULL);
    if (!g_hash_table_contains(compiled, pattern))
        g_hash_table_insert(compiled, (char *)pattern,
                            g_regex_new(pattern, G_REGEX_NEWLINE_LF, 0, NULL));
    return g_hash_table_lookup(compiled, pattern);
}

bool text_matches(const char *pattern, const char *text) {
    return g_regex_match(text_regex(pattern), text, 0, NULL);
}

char *text_replace(const char *pattern, const char *text, const char *with) {
    char *replaced = g_regex_replace_literal(text_regex(pattern), text, -1, 0, with, 0, NULL);
    return replaced ? replaced : g_strdup(text);
}
