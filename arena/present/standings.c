#include "present/standings.h"

#include "model/entrant.h"
#include "replay/rules_json.h"
#include "support/table.h"

#include <stdio.h>

enum { CROSS_TABLE_SHOWN = 12 };

static json_t *record_json(const Record *record) {
    return json_pack("{sI sI sI sf}", "wins", (json_int_t)record->wins, "draws",
                     (json_int_t)record->draws, "losses", (json_int_t)record->losses, "hp_margin",
                     record->hp_margin);
}

static json_t *twins_json(const Standing *standing) {
    json_t *twins = json_array();
    for (guint i = 0; i < standing_twin_count(standing); i++) {
        const Identity *twin = standing_twin(standing, i);
        json_array_append_new(
            twins, json_pack("{ss? so so so}", "id", twin->id, "name", text_json(twin->name),
                             "label", text_json(twin->label), "llm", text_json(twin->llm)));
    }
    return twins;
}

/* Of every bot in the row. */
static char *all_labels(const Standing *standing) {
    GString *labels = g_string_new(standing->who.label);
    for (guint i = 0; i < standing_twin_count(standing); i++)
        g_string_append_printf(labels, " = %s", standing_twin(standing, i)->label);
    return g_string_free(labels, FALSE);
}

static const char *shown_model(const Standing *standing) {
    g_autofree char *key = undisputed_model(&standing->who, standing->twins);
    return key ? standing->who.llm : "(disputed)";
}

json_t *standing_json(const Standing *standing) {
    const Identity *who = &standing->who;
    json_t *object =
        json_pack("{so so}", "name", text_json(who->name), "label", text_json(who->label));
    json_object_update_new(
        object,
        standing->bots
            ? json_pack("{so si}", "llm", text_json(who->llm), "bots", standing->bots)
            : json_pack("{ss? so ss so}", "id", who->id, "llm", text_json(who->llm), "source_hash",
                        who->source_hash, "same_code", twins_json(standing)));
    json_object_update_new(object, json_pack("{sf sf sf}", "rating", standing->rating, "low",
                                             standing->low, "high", standing->high));
    json_object_update_new(object, record_json(&standing->record));
    json_object_update_new(object, json_pack("{sb si sb}", "provisional", standing->provisional,
                                             "rank", standing->rank, "tied", standing->tied));
    return object;
}

json_t *standings_json(const GArray *standings) {
    json_t *array = json_array();
    for (guint i = 0; i < standings->len; i++)
        json_array_append_new(array, standing_json(standing_at(standings, i)));
    return array;
}

static json_t *cross_row_json(const CrossTable *table, guint row) {
    json_t *cells = json_array();
    for (guint column = 0; column < table->size; column++) {
        const Record *record = cross_table_cell(table, row, column);
        json_array_append_new(cells, record_matches(record) ? record_json(record) : json_null());
    }
    return cells;
}

json_t *event_json(const Event *event) {
    json_t *table = json_array();
    for (guint row = 0; row < event->cross_table.size; row++)
        json_array_append_new(table, cross_row_json(&event->cross_table, row));
    return json_pack("{so sI si so so}", "rules", rules_to_json(&event->rules), "first_seed",
                     (json_int_t)event->first_seed, "seeds", event->seeds, "standings",
                     standings_json(event->standings), "cross_table", table);
}

/* A spreadsheet runs =, +, - and @ as formulas, and turns 007 or 1-2 into something else. */
static void append_csv_text(GString *out, const char *text) {
    g_autofree char *valid = g_utf8_make_valid(text ? text : "", -1);
    g_autoptr(GString) cell = g_string_new(valid);
    g_string_replace(cell, "\"", "\"\"", 0);
    bool plain = cell->len == 0 || g_unichar_isalpha(g_utf8_get_char(cell->str));
    g_string_append_printf(out, ",\"%s%s\"", plain ? "" : "'", cell->str);
}

void print_standings_csv(const GArray *standings) {
    g_autoptr(GString) out =
        g_string_new("rank,name,llm,id,rating,low,high,wins,draws,losses,hp_margin\r\n");
    for (guint i = 0; i < standings->len; i++) {
        const Standing *row = standing_at(standings, i);
        g_string_append_printf(out, "%d", row->rank);
        g_autofree char *labels = all_labels(row);
        append_csv_text(out, labels);
        append_csv_text(out, shown_model(row));
        append_csv_text(out, row->who.id);
        g_string_append_printf(out,
                               ",%.12g,%.12g,%.12g,%" G_GINT64_FORMAT ",%" G_GINT64_FORMAT
                               ",%" G_GINT64_FORMAT ",%.12g\r\n",
                               row->rating, row->low, row->high, row->record.wins,
                               row->record.draws, row->record.losses, row->record.hp_margin);
    }
    /* Without the mark, Excel garbles accented names. */
    printf("%s%s", g_str_is_ascii(out->str) ? "" : "\xef\xbb\xbf", out->str);
}

void print_standings(const GArray *standings) {
    bool models = standings->len > 0 && standing_at(standings, 0)->bots > 0;
    g_autofree char *heading =
        g_strconcat(models ? ">#\tmodel\t>bots" : ">#\tbot\tmodel",
                    "\t>rating\t>95% interval\t>won\t>drawn\t>lost\t>HP margin\t", NULL);
    g_autoptr(Table) table = table_new(heading);
    for (guint i = 0; i < standings->len; i++) {
        const Standing *row = standing_at(standings, i);
        table_add(table, "%s%d", row->tied ? "=" : "", row->rank);
        g_autofree char *labels = all_labels(row);
        table_add(table, "%s", labels);
        if (models)
            table_add(table, "%d", row->bots);
        else
            table_add(table, "%s", shown_model(row));
        table_add(table, "%.0f", row->rating);
        table_add(table, "%.0f to %4.0f", row->low, row->high);
        table_add(table, "%" G_GINT64_FORMAT, row->record.wins);
        table_add(table, "%" G_GINT64_FORMAT, row->record.draws);
        table_add(table, "%" G_GINT64_FORMAT, row->record.losses);
        table_add(table, "%+.1f", row->record.hp_margin);
        table_add(table, "%s", row->provisional ? "provisional" : "");
    }
    table_print(table);
}

void print_cross_table(const GArray *standings, const CrossTable *cross_table) {
    guint shown = MIN(cross_table->size, CROSS_TABLE_SHOWN);
    g_autoptr(GString) heading = g_string_new(">\twon-drawn-lost");
    for (guint column = 0; column < shown; column++)
        g_string_append_printf(heading, "\t>%c", 'a' + (int)column);
    g_autoptr(Table) table = table_new(heading->str);
    for (guint row = 0; row < shown; row++) {
        table_add(table, "%c", 'a' + (int)row);
        table_add(table, "%s", standing_at(standings, row)->who.label);
        for (guint column = 0; column < shown; column++) {
            const Record *cell = cross_table_cell(cross_table, row, column);
            table_add(table, record_matches(cell) ? "%d-%d-%d" : "·", (int)cell->wins,
                      (int)cell->draws, (int)cell->losses);
        }
    }
    putchar('\n');
    table_print(table);
    if (shown < standings->len)
        printf("(the first %u of %u)\n", shown, standings->len);
}
