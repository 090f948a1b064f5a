#include "events/sign_ups.h"

#include "columns.h"
#include "fetch/repo_url.h"
#include "replay/file.h"
#include "support/files.h"
#include "support/stop.h"
#include "support/text.h"

#include <string.h>

enum { ROSTER_MOST_BYTES = 16 << 20, ROSTER_MOST_LINES = 200000, QUOTED_MOST_CHARACTERS = 80 };

static void free_sign_up(void *data) {
    SignUp *sign_up = data;
    g_free(sign_up->entrant);
    g_free(sign_up->bot);
    g_free(sign_up->problem);
    g_free(sign_up);
}

GPtrArray *sign_ups_new(void) {
    return g_ptr_array_new_with_free_func(free_sign_up);
}

SignUp *sign_ups_add(GPtrArray *sign_ups, const char *entrant, const char *bot) {
    g_ptr_array_add(
        sign_ups,
        g_memdup2(&(SignUp){.entrant = g_strdup(entrant), .bot = g_strdup(bot)}, sizeof(SignUp)));
    return sign_ups->pdata[sign_ups->len - 1];
}

/* Trims the line, and removes any quotes that a spreadsheet has put around it. */
static char *unquoted(char *line) {
    gsize length = strlen(g_strstrip(line));
    if (length < 2 || line[0] != '"' || strchr(line + 1, '"') != line + length - 1)
        return line;
    line[length - 1] = '\0';
    return line + 1;
}

/* Returns false for an empty line or a # comment. A line that starts with # can still be a row of a
 * form, because a column's heading may be # and an entrant's name may begin with #. */
static bool is_significant(const char *line) {
    g_autofree char *text =
        *line == '#' ? g_utf8_make_valid(line, (gssize)strnlen(line, 1000)) : NULL;
    return text ? text_matches("^#([,;\\t]|[^/,;\\t]*+(?:[,;\\t][^/,;\\t]*+)*?[,;\\t] "
                               "*\"?[^\\s,;/]*+/[^\\s,;]*+([,;\\t]|$))",
                               text)
                : *line != '\0';
}

static bool exists(const char *word, const char *roster_path) {
    g_autofree char *path = path_from_roster(word, roster_path);
    return g_file_test(path, G_FILE_TEST_EXISTS);
}

/* Returns the lines that are neither blank nor comments, or NULL if the text has too many non-blank
 * lines. */
static GPtrArray *significant_lines(const char *text) {
    g_autoptr(GPtrArray) kept = texts_new();
    for (int count = 0; *(text += strspn(text, " \t\r\n")); text += strcspn(text, "\r\n")) {
        if (++count > ROSTER_MOST_LINES)
            return NULL;
        g_autofree char *line = g_strndup(text, strcspn(text, "\r\n"));
        const char *bare = unquoted(line);
        if (is_significant(bare))
            g_ptr_array_add(kept, g_strdup(bare));
    }
    return g_steal_pointer(&kept);
}

static bool has_email(const char *text) {
    return strchr(text, '@') && g_regex_match_simple(EMAIL_PATTERN, text, G_REGEX_RAW, 0);
}

/* Returns true if the line has a delimiter, also has a slash or an email address, and is not an
 * existing path. A delimiter alone is not enough, because a bot's path or name may contain a
 * comma. */
static bool is_row_of_form(const char *line, const char *roster_path) {
    const char *delimiter = strpbrk(line, ",;\t");
    return delimiter && (strchr(line, '/') || has_email(line)) && !exists(line, roster_path);
}

static bool is_form(const GPtrArray *lines, const SignUpFile *file) {
    guint rows = 0;
    for (guint i = 0; i < lines->len; i++)
        rows += is_row_of_form(lines->pdata[i], file->path);
    if (file->url_column || file->entrant_column || 4 * rows > lines->len)
        return true;
    if (lines->len < 2 || exists(lines->pdata[0], file->path))
        return false;
    const char *first = lines->pdata[0], *second = lines->pdata[1];
    if (strpbrk(first, ",;\t") && strpbrk(second, ",;\t"))
        return true;
    return !strchr(first, '/') && strchr(second, '/') && repo_url_is_url(second) &&
           g_regex_match_simple("\\b(url|link|repo|repository|github)s?\\b", first,
                                G_REGEX_RAW | G_REGEX_CASELESS, 0);
}

/* Adds a sign-up for the line. A line with an email address gets a problem instead of a bot.
 * DIR@REV and git@HOST:PATH can look like email addresses, but are accepted. */
static void add_line(GPtrArray *sign_ups, const char *line, const char *roster_path) {
    SignUp *sign_up = sign_ups_add(sign_ups, NULL, NULL);
    bool is_url = !strpbrk(line, " ,;\t") && strchr(line, '@') && repo_url_is_url(line);
    if (has_email(line) && !is_url && !names_a_path(line, roster_path))
        sign_up->problem =
            g_strdup("its line has an email address: give one BOT a line, or save the form as CSV");
    else
        sign_up->bot = path_from_roster(line, roster_path);
}

static char *without_emails(const char *text) {
    g_autoptr(GRegex) email =
        strchr(text, '@') ? g_regex_new("[<(]?" EMAIL_PATTERN "[>)]?", 0, 0, NULL) : NULL;
    char *rest = email ? g_regex_replace_literal(email, text, -1, 0, "", 0, NULL) : g_strdup(text);
    return rest ? rest : g_strdup("");
}

static void read_bot(SignUp *sign_up, const char *cell, const Columns *columns,
                     const char *roster_path) {
    bool is_path = !columns->has_urls && (strchr(cell, '/') || names_a_path(cell, roster_path));
    if (columns->has_urls)
        sign_up->bot = url_in(cell);
    else if (*cell && (!is_path || columns->takes_paths) &&
             (!strchr(cell, '@') || exists(cell, roster_path)))
        sign_up->bot = path_from_roster(cell, roster_path);
    if (sign_up->bot)
        return;
    g_autofree char *quoted = text_line(strchr(cell, '@') ? "…" : cell, QUOTED_MOST_CHARACTERS);
    sign_up->problem = *cell ? g_strdup_printf("'%s' is not one repository's URL", quoted)
                             : g_strdup("no URL was given");
}

/* Returns a key that ignores case and spacing, including invisible spaces, so that "Team 2" and
 * "team2" are the same entrant. */
static char *entrant_key(const char *entrant) {
    g_autofree char *normal = g_utf8_normalize(entrant, -1, G_NORMALIZE_NFKC);
    g_autofree char *folded = g_utf8_casefold(normal, -1);
    return text_replace("[\\s\\p{Z}\\p{Cf}]+", folded, "");
}

typedef struct {
    GPtrArray *sign_ups;
    const SignUpFile *file;
    Columns columns;
    GHashTable *by_entrant, *repeated;
} Form;

static void add_row(Form *form, const char *entrant, const char *bot) {
    if (!*entrant && !*bot)
        return;
    g_autofree char *key = entrant_key(entrant);
    g_autofree char *safe = without_emails(entrant);
    g_autofree char *name = text_line(safe, NAME_MOST_CHARACTERS);
    SignUp *sign_up = *key ? g_hash_table_lookup(form->by_entrant, key) : NULL;
    if (sign_up && g_hash_table_add(form->repeated, sign_up))
        texts_add(form->file->problems, "%s has more than one row: the last one counts",
                  *name ? name : "an entrant");
    if (!sign_up)
        g_hash_table_insert(form->by_entrant, g_steal_pointer(&key),
                            sign_up = sign_ups_add(form->sign_ups, *name ? name : NULL, NULL));
    g_clear_pointer(&sign_up->bot, g_free);
    g_clear_pointer(&sign_up->problem, g_free);
    read_bot(sign_up, bot, &form->columns, form->file->path);
}

static void tell_of_columns(const Grid *grid, const Columns *columns, const SignUpFile *file) {
    g_autofree char *bots = columns_name(grid, columns, columns->bot);
    g_autofree char *entrants =
        columns->entrant < 0 ? g_strdup("none") : columns_name(grid, columns, columns->entrant);
    texts_add(file->notices, "in %s, the bots' column is %s, and the entrants' is %s", file->path,
              bots, entrants);
}

static bool read_form(GPtrArray *sign_ups, const char *text, const SignUpFile *file,
                      GError **error) {
    if (!g_utf8_validate(text, -1, NULL))
        return fail(error, FAILURE_INPUT, "it is not UTF-8: save it as \"CSV UTF-8\"");
    g_auto(Grid) grid = {0};
    g_autoptr(GHashTable) by_entrant = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GHashTable) repeated = g_hash_table_new(NULL, NULL);
    Form form = {.sign_ups = sign_ups,
                 .file = file,
                 .columns = {0},
                 .by_entrant = by_entrant,
                 .repeated = repeated};
    if (!grid_parse(&grid, text, error))
        return false;
    if (grid.rows->len == 0)
        return true;
    if (!columns_find(&grid, file, &form.columns, error))
        return false;
    tell_of_columns(&grid, &form.columns, file);
    for (guint row = form.columns.first_row; row < grid.rows->len && !stop_requested(); row++)
        add_row(&form, grid_cell(&grid, row, form.columns.entrant),
                grid_cell(&grid, row, form.columns.bot));
    return true;
}

bool sign_ups_read(GPtrArray *sign_ups, const SignUpFile *file, GError **error) {
    const char *path = file->path;
    g_autoptr(GBytes) bytes =
        file_read(g_str_equal(path, "-") ? "/dev/stdin" : path, ROSTER_MOST_BYTES, error);
    if (!bytes)
        return false;
    gsize size = g_bytes_get_size(bytes);
    const char *text = text_skip_bom(g_bytes_get_data(bytes, NULL), &size);
    if (memchr(text, '\0', size))
        return fail(
            error, FAILURE_INPUT,
            "%s is UTF-16, or not text: save it as UTF-8, with one bot a line, or as \"CSV UTF-8\"",
            path);
    g_autoptr(GPtrArray) lines = significant_lines(text);
    if (!lines)
        return fail(error, FAILURE_INPUT, "%s has more than the limit of 200,000 lines", path);
    if (lines->len == 0 && strchr(text, '#'))
        return true;
    guint before = sign_ups->len;
    bool form = is_form(lines, file);
    if (form && !read_form(sign_ups, text, file, error))
        return fail_within(error, "%s: ", path);
    for (guint i = 0; !form && i < lines->len; i++)
        add_line(sign_ups, lines->pdata[i], path);
    return sign_ups->len > before || fail(error, FAILURE_INPUT,
                                          "%s is empty, or has only a heading. For a roster with "
                                          "no bots, give a file with only a # comment",
                                          path);
}
