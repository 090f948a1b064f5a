#include "columns.h"

#include "bots/examples.h"
#include "fetch/repo_url.h"
#include "support/text.h"

#include <string.h>

/* About ROWS_SAMPLED rows are enough to tell what a column holds. */
enum { ROWS_SAMPLED = 200, MOST_WORDS = 50 };

#define BOT_HEADING "repo|git|\\bbot|code"
#define PLACE_HEADING "url|link|path|folder|" BOT_HEADING
#define ENTRANT_HEADING "team|entrant|group|name|student|participant|player|author"
#define OTHER_HEADING                                                                              \
    "phone|mobile|\\btel\\b|\\bid\\b|address|birth|time|date|member|size|how "                     \
    "|\\bbot|model|llm|repo"

/* Counts of a column's sampled cells, by kind of content. */
typedef struct {
    int filled, urls, paths, emails, times;
    int numbers; /* long numbers, such as phone numbers or student ids */
} Content;

typedef struct {
    const Grid *grid;
    const SignUpFile *file;
    Columns *columns;
    Content *contents;
} Search;

static bool matches(const char *pattern, const char *text) {
    return g_regex_match_simple(pattern, text, G_REGEX_CASELESS, 0);
}

char *url_in(const char *cell) {
    g_auto(GStrv) words =
        strchr(cell, '/') ? g_strsplit_set(cell, " \t\r\n<>()\"", MOST_WORDS) : NULL;
    const char *found = NULL;
    for (char **word = words; word && *word; word++) {
        for (gsize end = strlen(*word); end > 0 && strchr(".,;!", (*word)[end - 1]); end--)
            (*word)[end - 1] = '\0';
        if (!strchr(*word, '/') || !repo_url_is_url(*word) || g_strcmp0(found, *word) == 0)
            continue;
        if (found)
            return NULL;
        found = *word;
    }
    return g_strdup(found);
}

char *path_from_roster(const char *word, const char *roster_path) {
    g_autofree char *folder = g_path_get_dirname(roster_path);
    g_autofree char *beside = g_build_filename(folder, word, NULL);
    bool is_beside =
        *word && !g_file_test(word, G_FILE_TEST_EXISTS) && g_file_test(beside, G_FILE_TEST_EXISTS);
    return g_strdup(is_beside ? beside : word);
}

bool names_a_path(const char *word, const char *roster_path) {
    g_autofree char *folder = g_strndup(word, strcspn(word, "@")); /* the DIR of DIR@REV */
    g_autofree char *whole = path_from_roster(word, roster_path),
                    *start = path_from_roster(folder, roster_path);
    return g_file_test(whole, G_FILE_TEST_EXISTS) || g_file_test(start, G_FILE_TEST_EXISTS);
}

static void count_cell(Content *content, const char *cell, const char *roster_path) {
    if (!*cell)
        return;
    g_autofree char *url = url_in(cell);
    g_autofree char *path = path_from_roster(cell, roster_path);
    content->filled++;
    content->urls += url != NULL;
    content->paths +=
        g_file_test(path, g_str_has_suffix(path, ".py") ? G_FILE_TEST_EXISTS : G_FILE_TEST_IS_DIR);
    content->emails += !url && strchr(cell, '@') && matches(EMAIL_PATTERN, cell);
    content->numbers += text_matches("^[+(]?\\d[\\d\\h()./-]{5,30}$", cell);
    content->times +=
        g_ascii_isdigit(*cell) && matches("^\\d+[-/.]\\d+[-/.]\\d|^\\d+:\\d\\d", cell);
}

/* Returns the step between sampled rows. Rows are sampled from the whole form, because its first
 * rows may be unlike the rest. */
static guint stride_of(const Grid *grid) {
    return grid->rows->len / ROWS_SAMPLED + 1;
}

static Content *read_contents(const Grid *grid, const char *roster_path) {
    Content *contents = g_new0(Content, grid->width + 1);
    for (guint row = 0; row < grid->rows->len; row += row < ROWS_SAMPLED ? 1 : stride_of(grid))
        for (char **cells = grid->rows->pdata[row], **cell = cells; *cell; cell++)
            count_cell(&contents[cell - cells], *cell, roster_path);
    return contents;
}

static Content content_of_row(const Search *search, guint row) {
    Content content = {0};
    for (char **cell = search->grid->rows->pdata[row]; *cell; cell++)
        count_cell(&content, *cell, search->file->path);
    return content;
}

/* Returns the index of the first row of answers. Skips the heading row, and any single-cell title
 * rows above it. */
static guint find_first_row(const Search *search) {
    const Grid *grid = search->grid;
    for (guint row = 0; row < MIN(grid->rows->len, ROWS_SAMPLED); row++) {
        Content content = content_of_row(search, row);
        if (content.urls + content.paths > 0)
            return row;
        if (content.filled > 1 || grid->width == 1)
            return row + (content.emails + content.times == 0);
    }
    return 0;
}

static const char *heading_of(const Grid *grid, const Columns *columns, int column) {
    return columns->first_row ? grid_cell(grid, columns->first_row - 1, column) : "";
}

char *columns_name(const Grid *grid, const Columns *columns, int column) {
    const char *heading = heading_of(grid, columns, column);
    return *heading ? g_strdup_printf("'%s'", heading) : g_strdup_printf("number %d", column + 1);
}

static const char *heading(const Search *search, int column) {
    return heading_of(search->grid, search->columns, column);
}

typedef bool (*Test)(const Search *search, int column, const char *words);

static bool is_headed(const Search *search, int column, const char *words) {
    g_autofree char *wanted = g_utf8_casefold(words, -1);
    g_autofree char *own = g_utf8_casefold(heading(search, column), -1);
    return g_str_equal(own, g_strstrip(wanted));
}

/* Returns true if the column's heading matches `pattern`, and the column has at least half as many
 * URLs (or paths) as the column with the most. So a stray link in a column of comments is not
 * enough. */
static bool holds_bots(const Search *search, int column, const char *pattern) {
    int most = 1;
    bool by_urls = search->columns->has_urls;
    for (const Content *each = search->contents; each < search->contents + search->grid->width;
         each++)
        most = MAX(most, by_urls ? each->urls : each->paths);
    const Content *own = &search->contents[column];
    return 2 * (by_urls ? own->urls : own->paths) >= most &&
           matches(pattern, heading(search, column));
}

static bool has_heading(const Search *search, int column, const char *pattern) {
    return matches(pattern, heading(search, column));
}

static bool holds_emails(const Search *search, int column) {
    const Content *content = &search->contents[column];
    return matches("mail", heading(search, column)) ||
           (content->emails > 0 && 2 * content->emails >= content->filled - 1);
}

static bool may_hold_entrants(const Search *search, int column, const char *pattern) {
    const Content *content = &search->contents[column];
    int answers = content->filled - (*heading(search, column) != '\0');
    return column != search->columns->bot && answers > 0 && !holds_emails(search, column) &&
           2 * (content->urls + MAX(content->times, content->numbers)) < answers &&
           matches(pattern, heading(search, column)) &&
           !matches(OTHER_HEADING, heading(search, column));
}

/* Returns how many columns pass `test`, and sets `found` to the last of them. */
static int count_passing(const Search *search, Test test, const char *words, int *found) {
    int count = 0;
    for (int column = 0; column < search->grid->width; column++)
        if (test(search, column, words)) {
            *found = column;
            count++;
        }
    return count;
}

static bool fail_to_choose(const Search *search, const char *trouble, const char *flag,
                           GError **error) {
    g_autoptr(GString) list = g_string_new(NULL);
    for (int column = 0; search->columns->first_row && column < search->grid->width; column++)
        g_string_append_printf(list, "\n  %d  %s", column + 1, heading(search, column));
    return fail(error, FAILURE_USAGE, "%s: give --%s with a heading, or a number from 1 to %d%s",
                trouble, flag, search->grid->width, list->str);
}

static bool find_named(const Search *search, const char *typed, const char *flag, int *column,
                       GError **error) {
    g_autofree char *name = g_utf8_make_valid(typed, -1);
    gint64 number;
    if (count_passing(search, is_headed, name, column) == 1)
        return true;
    if (g_ascii_string_to_signed(name, 10, 1, search->grid->width, &number, NULL)) {
        *column = (int)number - 1;
        return true;
    }
    g_autofree char *trouble = g_strdup_printf("'%s' does not name exactly one column", name);
    return fail_to_choose(search, trouble, flag, error);
}

static bool find_bots(const Search *search, GError **error) {
    int *column = &search->columns->bot;
    if (search->file->url_column)
        return find_named(search, search->file->url_column, "url-column", column, error);
    int holding = count_passing(search, holds_bots, "", column);
    if (holding == 1 ||
        (holding > 1 && count_passing(search, holds_bots, BOT_HEADING, column) == 1) ||
        (holding == 0 && count_passing(search, has_heading, PLACE_HEADING, column) == 1))
        return true;
    return fail_to_choose(
        search, holding ? "more than one column may hold the bots' URLs" : "no column holds URLs",
        "url-column", error);
}

static bool is_always_answered(const Search *search, int column) {
    return search->contents[column].filled >= search->contents[search->columns->bot].filled;
}

static bool find_entrants(const Search *search, GError **error) {
    int *column = &search->columns->entrant;
    const char *named = search->file->entrant_column;
    if (named)
        return find_named(search, named, "entrant-column", column, error) &&
               (!holds_emails(search, *column) ||
                fail_to_choose(search,
                               "email addresses are never stored, and entrants' names are public",
                               "entrant-column", error));
    int headed = count_passing(search, may_hold_entrants, ENTRANT_HEADING, column);
    int possible = headed ? headed : count_passing(search, may_hold_entrants, "", column);
    return possible == 0 || headed == 1 || (possible == 1 && is_always_answered(search, *column)) ||
           fail_to_choose(search, "it is not clear which column names the entrants",
                          "entrant-column", error);
}

/* Decides whether the bot column holds URLs or paths. A wrong guess would let an entrant name a bot
 * on the organiser's disk, so this examines every row instead of a sample. */
static void judge_bots(const Grid *grid, const char *roster_path, Columns *columns) {
    guint paths = 0;
    columns->has_urls = false;
    for (guint row = columns->first_row; row < grid->rows->len && !columns->has_urls; row++) {
        const char *cell = grid_cell(grid, row, columns->bot);
        g_autofree char *url = url_in(cell);
        columns->has_urls = url != NULL;
        paths += names_a_path(cell, roster_path) || bot_is_example(cell);
    }
    columns->takes_paths = !columns->has_urls && 2 * paths >= grid->rows->len - columns->first_row;
}

bool columns_find(const Grid *grid, const SignUpFile *file, Columns *columns, GError **error) {
    g_autofree Content *contents = read_contents(grid, file->path);
    Search search = {.grid = grid, .file = file, .columns = columns, .contents = contents};
    *columns = (Columns){.first_row = find_first_row(&search), .entrant = -1};
    for (int column = 0; column < grid->width; column++)
        columns->has_urls |= contents[column].urls > 0;
    if (!find_bots(&search, error) || !find_entrants(&search, error))
        return false;
    judge_bots(grid, file->path, columns);
    if (columns->entrant == columns->bot)
        columns->entrant = -1;
    return true;
}
