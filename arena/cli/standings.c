#include "cli/standings.h"

#include "support/table.h"
#include "support/text.h"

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
