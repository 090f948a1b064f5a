#include "protocol.h"

#include <string.h>

#define HEADS "refs/heads/"
#define TAGS "refs/tags/"
#define STANDARD "symref=HEAD:" HEADS
#define HEX "0123456789abcdef"

enum { LENGTH_DIGITS = 4, BAND_PACK = 1, BAND_ERROR = 3 };

/* A reader for the pkt-lines of a response. Each line starts with its length, and an empty line
 * ends a section. */
typedef struct {
    const char *rest, *end;
    GString *line;
} Lines;

static bool next_line(Lines *lines) {
    char digits[LENGTH_DIGITS + 1] = "";
    guint64 length;
    memcpy(digits, lines->rest, (size_t)MIN(lines->end - lines->rest, LENGTH_DIGITS));
    if (strspn(digits, HEX) != LENGTH_DIGITS)
        return false;
    length = MAX(g_ascii_strtoull(digits, NULL, 16), LENGTH_DIGITS);
    if (length > (guint64)(lines->end - lines->rest))
        return false;
    g_string_append_len(g_string_truncate(lines->line, 0), lines->rest + LENGTH_DIGITS,
                        (gssize)length - LENGTH_DIGITS);
    lines->rest += length;
    return true;
}

static void read_abilities(References *references, char *words) {
    references->abilities = g_strsplit(g_strchomp(words), " ", -1);
    for (char **word = references->abilities; *word; word++)
        if (g_str_has_prefix(*word, STANDARD))
            references->standard = *word + strlen(STANDARD);
}

/* `branches` and `tags` borrow their names from the hash table, which keeps the first copy of a
 * repeated key. */
static void add_reference(References *references, char *line) {
    char *commit = g_strndup(line, COMMIT_DIGITS),
         *name = g_strdup(g_strchomp(line) + COMMIT_DIGITS + 1);
    if (g_str_has_suffix(name, "^{}"))
        name[strlen(name) - strlen("^{}")] = '\0';
    if (!g_hash_table_insert(references->commits, name, commit))
        return;
    if (g_str_has_prefix(name, TAGS))
        g_ptr_array_add(references->tags, name + strlen(TAGS));
    if (!g_str_has_prefix(name, HEADS))
        return;
    g_ptr_array_add(references->branches, name + strlen(HEADS));
    /* An old server does not name its default branch, so take the first branch that points at the
     * same commit as HEAD. */
    if (!references->standard &&
        g_strcmp0(g_hash_table_lookup(references->commits, "HEAD"), commit) == 0)
        references->standard = name + strlen(HEADS);
}

void references_clear(References *references) {
    g_ptr_array_unref(references->branches);
    g_ptr_array_unref(references->tags);
    g_hash_table_unref(references->commits);
    g_strfreev(references->abilities);
}

bool references_parse(const GString *answer, References *references, GError **error) {
    g_autoptr(GString) line = g_string_new(NULL);
    Lines lines = {.rest = answer->str, .end = answer->str + answer->len, .line = line};
    *references =
        (References){.commits = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free),
                     .branches = g_ptr_array_new(),
                     .tags = g_ptr_array_new()};
    if (!next_line(&lines) || !g_str_has_prefix(line->str, "# service=git-upload-pack"))
        return fail(error, FAILURE_INPUT, "the server's answer is not that of a git repository");
    while (next_line(&lines)) {
        size_t digits = strspn(line->str, HEX), length = strlen(line->str);
        if (g_str_has_prefix(line->str, "ERR "))
            return fail(error, FAILURE_INPUT, "the server refuses: %.300s",
                        g_strchomp(line->str) + 4);
        if (digits > COMMIT_DIGITS)
            return fail(error, FAILURE_INPUT,
                        "the repository uses SHA-256, which cannot be read: push the bot to an "
                        "ordinary one");
        if (digits < COMMIT_DIGITS || line->str[digits] != ' ' ||
            !g_ascii_isgraph(line->str[digits + 1]))
            continue;
        if (!references->abilities && length < line->len)
            read_abilities(references, line->str + length + 1);
        add_reference(references, line->str);
    }
    return lines.rest == lines.end ||
           fail(error, FAILURE_HOST, "the list of branches was cut short");
}

static bool is_able(const References *references, const char *ability) {
    return references->abilities &&
           g_strv_contains((const char *const *)references->abilities, ability);
}

static void add_line(GString *request, const char *text) {
    g_string_append_printf(request, "%04zx%s\n", LENGTH_DIGITS + strlen(text) + 1, text);
}

GString *wants_request(const References *references, const GPtrArray *commits, bool with_history) {
    static const char *const used[] = {"side-band-64k", "ofs-delta", "no-progress", "shallow"};
    GString *request = g_string_new(NULL);
    for (guint i = 0; i < commits->len; i++) {
        g_autoptr(GString) want = g_string_append(g_string_new("want "), commits->pdata[i]);
        for (size_t ability = 0; i == 0 && ability < G_N_ELEMENTS(used); ability++)
            if (is_able(references, used[ability]))
                g_string_append_printf(want, " %s", used[ability]);
        add_line(request, want->str);
    }
    if (!with_history && is_able(references, "shallow"))
        add_line(request, "deepen 1");
    add_line(g_string_append(request, "0000"), "done");
    return request;
}

GString *wants_read_pack(const GString *answer, GError **error) {
    g_autoptr(GString) line = g_string_new(NULL);
    g_autoptr(GString) pack = g_string_new(NULL);
    Lines lines = {.rest = answer->str, .end = answer->str + answer->len, .line = line};
    while (next_line(&lines)) {
        bool refusal = g_str_has_prefix(line->str, "ERR ") || line->str[0] == BAND_ERROR;
        if (refusal && !strstr(line->str, "not our ref"))
            failure_set(error, FAILURE_HOST, "the server gave up: %.300s",
                        g_strchomp(line->str) + (line->str[0] == BAND_ERROR));
        if (refusal)
            return NULL;
        if (line->str[0] == BAND_PACK)
            g_string_append_len(pack, line->str + 1, (gssize)line->len - 1);
    }
    /* If the server does not use side-band, the raw pack follows the last line. */
    g_string_append_len(pack, lines.rest, lines.end - lines.rest);
    if (g_str_has_prefix(pack->str, "PACK"))
        return g_steal_pointer(&pack);
    return fail_null(error, FAILURE_HOST, "the server sent no files: try again later");
}
