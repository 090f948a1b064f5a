#include "cli/standings.h"

#include "support/table.h"
#include "support/text.h"

enum { CROSS_TABLE_SHOWN = 12 };

/* A spreadsheet runs =, +, - and @ as formulas, and turns 007 or 1-2 into something else. */
static void append_csv_text(GString *out, const char *text) {
    g_autoptr(GString) cell = g_string_new(text ? text : "");
    g_string_replace(cell, "\"", "\"\"", 0);
    bool plain = cell->len == 0 || g_unichar_isalpha(g_utf8_get_char(cell->str));
    g_string_append_printf(out, ",\"%s%s\"", plain ? "" : "'", cell->str);
}

static void print_csv(const json_t *standings) {
    static const char *const numbers[] = {"rating", "low",    "high",     "wins",
                                          "draws",  "losses", "hp_margin"};
    g_autoptr(GString) out =
        g_string_new("rank,name,llm,id,rating,low,high,wins,draws,losses,hp_margin\r\n");
    for (size_t i = 0; i < json_array_size(standings); i++) {
        const json_t *row = json_array_get(standings, i);
        g_string_append_printf(out, "%d", (int)row_integer(row, "rank"));
        append_csv_text(out, row_text(row, "label"));
        append_csv_text(out, row_text(row, "llm"));
        append_csv_text(out, row_text(row, "id"));
        for (size_t column = 0; column < G_N_ELEMENTS(numbers); column++)
            g_string_append_printf(out, ",%.12g", row_number(row, numbers[column]));
        g_string_append(out, "\r\n");
    }
    /* Without the mark, Excel garbles accented names. */
    printf("%s%s", g_str_is_ascii(out->str) ? "" : "\xef\xbb\xbf", out->str);
}

static bool is_set(const json_t *row, const char *key) {
    return json_is_true(json_object_get(row, key));
}

void print_standings(const Invocation *invocation, const json_t *standings) {
    if (option_given(invocation, OPTION_CSV)) {
        print_csv(standings);
        return;
    }
    bool models = json_object_get(json_array_get(standings, 0), "bots");
    g_autofree char *heading =
        g_strconcat(models ? ">#\tmodel\t>bots" : ">#\tbot\tmodel",
                    "\t>rating\t>95% interval\t>won\t>drawn\t>lost\t>HP margin\t", NULL);
    g_autoptr(Table) table = table_new(heading);
    for (size_t i = 0; i < json_array_size(standings); i++) {
        const json_t *row = json_array_get(standings, i);
        table_add(table, "%s%d", is_set(row, "tied") ? "=" : "", (int)row_integer(row, "rank"));
        table_add(table, "%s", row_text(row, "label"));
        if (models)
            table_add(table, "%d", (int)row_integer(row, "bots"));
        else
            table_add(table, "%s", row_text(row, "llm"));
        table_add(table, "%.0f", row_number(row, "rating"));
        table_add(table, "%.0f to %4.0f", row_number(row, "low"), row_number(row, "high"));
        table_add(table, "%.0f", row_number(row, "wins"));
        table_add(table, "%.0f", row_number(row, "draws"));
        table_add(table, "%.0f", row_number(row, "losses"));
        table_add(table, "%+.1f", row_number(row, "hp_margin"));
        table_add(table, "%s", is_set(row, "provisional") ? "provisional" : "");
    }
    table_print(table);
}

void print_cross_table(const json_t *standings, const json_t *cross_table) {
    size_t shown = MIN(json_array_size(cross_table), CROSS_TABLE_SHOWN);
    g_autoptr(GString) heading = g_string_new(">\twon-drawn-lost");
    for (size_t column = 0; column < shown; column++)
        g_string_append_printf(heading, "\t>%c", 'a' + (int)column);
    g_autoptr(Table) table = table_new(heading->str);
    for (size_t row = 0; row < shown; row++) {
        table_add(table, "%c", 'a' + (int)row);
        table_add(table, "%s", row_text(json_array_get(standings, row), "label"));
        for (size_t column = 0; column < shown; column++) {
            const json_t *cell = json_array_get(json_array_get(cross_table, row), column);
            table_add(table, json_is_object(cell) ? "%.0f-%.0f-%.0f" : "·",
                      row_number(cell, "wins"), row_number(cell, "draws"),
                      row_number(cell, "losses"));
        }
    }
    putchar('\n');
    table_print(table);
    if (shown < json_array_size(standings))
        printf("(the first %zu of %zu)\n", shown, json_array_size(standings));
}

static void add_match_row(Table *table, const json_t *match) {
    const json_t *bots = json_object_get(match, "bots"), *a = json_array_get(bots, 0),
                 *b = json_array_get(bots, 1);
    int winner = text_index(row_text(match, "winner"), WINNER_NAMES, SIDES);
    g_autofree char *time = g_strdelimit(g_strdup(row_text(match, "played_at")), "T", ' ');
    table_add(table, "%s", row_text(match, "id"));
    table_add(table, "%.16s", time);
    table_add(table, "%s", row_text(a, "label"));
    table_add(table, "%s", row_text(b, "label"));
    table_add(table, "%s", winner < 0 ? "draw" : winner == 0 ? "A" : "B");
    table_add(table, "%s", row_text(match, "reason"));
    table_add(table, "%g:%g", row_number(a, "hp"), row_number(b, "hp"));
    table_add(table, "%" G_GINT64_FORMAT, row_integer(match, "ticks"));
    table_add(table, "%" G_GINT64_FORMAT, row_integer(match, "seed"));
    table_add(table, "%s", row_text(match, "replay") ? "" : "replay pruned");
}

void print_match_list(const json_t *matches) {
    g_autoptr(Table) table =
        table_new("id\ttime (UTC)\tA\tB\twinner\treason\t>HP\t>ticks\t>seed\t");
    for (size_t i = 0; i < json_array_size(matches); i++)
        add_match_row(table, json_array_get(matches, i));
    table_print(table);
}
