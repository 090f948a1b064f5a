#include "grid.h"

#include <csv.h>
#include <string.h>

typedef struct {
    GPtrArray *rows, *cells;
    guint width;
    bool row_has_text, has_line_break;
} Reading;

static bool is_blank(const char *at) {
    gunichar character = g_utf8_get_char(at);
    return g_unichar_isspace(character) || character == 0x200b || character == 0xfeff;
}

static char *trimmed(const char *start, const char *end) {
    while (start < end && is_blank(start))
        start = g_utf8_next_char(start);
    while (start < end && is_blank(g_utf8_prev_char(end)))
        end = g_utf8_prev_char(end);
    return g_strndup(start, (gsize)(end - start));
}

static void take_cell(void *bytes, size_t size, void *context) {
    Reading *reading = context;
    if (reading->cells->len > GRID_MOST_COLUMNS)
        return;
    char *cell = size ? trimmed(bytes, (char *)bytes + size) : g_strdup("");
    reading->row_has_text |= *cell != '\0';
    reading->has_line_break |= strpbrk(cell, "\r\n") != NULL;
    g_ptr_array_add(reading->cells, cell);
}

static void take_row(int ending, void *context) {
    Reading *reading = context;
    guint width = reading->cells->len;
    bool is_comment = width == 1 && *(char *)reading->cells->pdata[0] == '#';
    if (reading->row_has_text && !is_comment) {
        reading->width = MAX(reading->width, width);
        g_ptr_array_add(reading->rows, g_strdupv((char **)reading->cells->pdata));
    }
    g_ptr_array_set_size(reading->cells, 0);
    reading->row_has_text = false;
}

static void reading_clear(Reading *reading) {
    g_ptr_array_unref(reading->rows);
    g_ptr_array_unref(reading->cells);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Reading, reading_clear)

/* Sets `sound` to false if parsing fails. With strict `options`, a misplaced quote is a failure. */
static Reading read_with(const char *text, char delimiter, unsigned char options, bool *sound) {
    Reading reading = {.rows = g_ptr_array_new_with_free_func((GDestroyNotify)g_strfreev),
                       .cells = g_ptr_array_new_null_terminated(8, g_free, TRUE)};
    struct csv_parser parser;
    csv_init(&parser, options);
    csv_set_delim(&parser, (unsigned char)delimiter);
    /* Otherwise libcsv would grow its buffer for a long cell 128 bytes at a time. */
    csv_set_blk_size(&parser, strlen(text) + 1);
    *sound =
        csv_parse(&parser, text, strlen(text), take_cell, take_row, &reading) == strlen(text) &&
        csv_fini(&parser, take_cell, take_row, &reading) == 0;
    csv_free(&parser);
    return reading;
}

/* Returns the lower median of the number of cells in a row. Unlike the maximum, the median is not
 * affected by a title row or an answer full of commas. */
static guint usual_width(const GPtrArray *rows) {
    guint counts[GRID_MOST_COLUMNS + 2] = {0}, width = GRID_MOST_COLUMNS + 1;
    for (guint i = 0; i < rows->len; i++)
        counts[g_strv_length(rows->pdata[i])]++;
    for (guint wider = counts[width]; width > 0 && 2 * wider <= rows->len; wider += counts[width])
        width--;
    return width;
}

static char choose_delimiter(const char *text) {
    char chosen = ',';
    guint most = 1;
    for (const char *delimiter = ",;\t"; *delimiter; delimiter++) {
        g_auto(Reading) reading = read_with(text, *delimiter, 0, &(bool){0});
        guint width = usual_width(reading.rows);
        if (width > most)
            chosen = *delimiter;
        most = MAX(most, width);
    }
    return chosen;
}

bool grid_parse(Grid *grid, const char *text, GError **error) {
    bool names_delimiter = g_regex_match_simple("^sep=[,;|\t]\r?\n", text, G_REGEX_RAW, 0), sound;
    const char *body = names_delimiter ? strchr(text, '\n') + 1 : text;
    char delimiter = (char)(names_delimiter ? text[strlen("sep=")] : choose_delimiter(body));
    g_auto(Reading) strict = read_with(body, delimiter, CSV_STRICT | CSV_STRICT_FINI, &sound);
    /* A stray quote is an error only if some cell contains a line break, because the quote may then
     * have swallowed the rows after it. */
    g_auto(Reading) lenient = read_with(body, delimiter, 0, &(bool){0});
    if (!sound && lenient.has_line_break)
        return fail(error, FAILURE_INPUT, "row %u has a quotation mark without its partner",
                    strict.rows->len + 1);
    *grid = (Grid){.rows = g_ptr_array_ref(lenient.rows), .width = (int)lenient.width};
    return lenient.width <= GRID_MOST_COLUMNS ||
           fail(error, FAILURE_INPUT, "it has more than the limit of %d columns",
                GRID_MOST_COLUMNS);
}

void grid_clear(Grid *grid) {
    g_clear_pointer(&grid->rows, g_ptr_array_unref);
}

const char *grid_cell(const Grid *grid, guint row, int column) {
    char **cell = grid->rows->pdata[row];
    for (int passed = 0; *cell && passed < column; passed++)
        cell++;
    return column >= 0 && *cell ? *cell : "";
}
