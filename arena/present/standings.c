#include "present/standings.h"

#include "model/entrant.h"
#include "support/print.h"
#include "support/terminal.h"
#include "support/text.h"

#include <math.h>
#include <stdio.h>

enum { CROSS_TABLE_SHOWN = 12, MOST_MODELS_COMPARED = 12 };

json_t *record_json(const Record *record) {
    return json_pack("{sI sI sI sf}", "wins", (json_int_t)record->wins, "draws",
                     (json_int_t)record->draws, "losses", (json_int_t)record->losses, "hp_margin",
                     record->hp_margin);
}

static json_t *twins_json(const Standing *standing) {
    json_t *twins = json_array();
    for (guint i = 0; i < standing_twin_count(standing); i++) {
        const Identity *twin = standing_twin(standing, i);
        items_add(twins, "{ss? so so so}", "id", twin->id, "name", text_json(twin->name), "label",
                  text_json(twin->label), "llm", text_json(twin->llm));
    }
    return twins;
}

/* Joins the labels of the twins that share a row. A twin that copied the code later is left out,
 * because otherwise anyone could put text in a bot's row by submitting a copy of that bot. */
static char *all_labels(const Standing *standing) {
    GString *labels = g_string_new(standing->who.label);
    for (guint i = 0; i < standing_twin_count(standing); i++)
        if (standing_twin(standing, i)->kin != KIN_LATER)
            g_string_append_printf(labels, " = %s", standing_twin(standing, i)->label);
    return g_string_free(labels, FALSE);
}

static const char *shown_model(const Standing *standing) {
    g_autofree char *key = undisputed_model(&standing->who, standing->twins);
    return key ? standing->who.llm : "(disputed)";
}

json_t *standing_json(const Standing *standing, Audience audience) {
    const Identity *who = &standing->who;
    bool is_model = standing->bots > 0;
    JsonField fields[] = {
        PUBLIC("name", text_json(who->name)),
        PUBLIC("label", text_json(who->label)),
        PUBLIC("id", is_model ? NULL : text_json(who->id)),
        PUBLIC("llm", text_json(who->llm)),
        PUBLIC("bots", is_model ? json_integer(standing->bots) : NULL),
        PUBLIC("failed", is_model ? json_integer(standing->failed) : NULL),
        PUBLIC("deviation", is_model ? json_real(standing->deviation) : NULL),
        PUBLIC("source_hash", is_model ? NULL : text_json(who->source_hash)),
        PUBLIC("same_code", is_model ? NULL : twins_json(standing)),
        PUBLIC("rating", json_real(standing->rating)),
        PUBLIC("low", json_real(standing->low)),
        PUBLIC("high", json_real(standing->high)),
        PUBLIC("wins", json_integer(standing->record.wins)),
        PUBLIC("draws", json_integer(standing->record.draws)),
        PUBLIC("losses", json_integer(standing->record.losses)),
        PUBLIC("hp_margin", json_real(standing->record.hp_margin)),
        PUBLIC("provisional", json_boolean(standing->provisional)),
        PUBLIC("rank", json_integer(standing->rank)),
        PUBLIC("tied", json_boolean(standing->tied)),
        {0},
    };
    return fields_json(audience, fields);
}

json_t *standings_json(const GArray *standings) {
    json_t *array = json_array();
    for (guint i = 0; i < standings->len; i++)
        json_array_append_new(array, standing_json(standing_at(standings, i), FOR_OPERATOR));
    return array;
}

json_t *season_json(const Season *season, const GArray *standings) {
    return json_pack("{sI so sb so}", "season", (json_int_t)season->id, "ended_at",
                     season->ended_at ? time_json(season->ended_at) : json_null(), "rebuilt",
                     season->rebuilt, "standings", standings_json(standings));
}

void spreadsheet_add_result(Spreadsheet *sheet, const Standing *row) {
    const Standing *own =
        row ? row : &(Standing){.rating = NAN, .low = NAN, .high = NAN, .record.hp_margin = NAN};
    const Record *record = &own->record;
    const double numbers[] = {own->rating,
                              own->low,
                              own->high,
                              (double)record->wins,
                              (double)record->draws,
                              (double)record->losses,
                              record->hp_margin};
    for (size_t i = 0; i < G_N_ELEMENTS(numbers); i++)
        if (isnan(numbers[i]))
            spreadsheet_add_text(sheet, NULL);
        else
            spreadsheet_add(sheet, "%.12g", numbers[i]);
}

static void add_standing(Spreadsheet *sheet, const Standing *row) {
    g_autofree char *labels = all_labels(row);
    spreadsheet_add(sheet, "%d", row->rank);
    spreadsheet_add_text(sheet, labels);
    spreadsheet_add_text(sheet, shown_model(row));
    spreadsheet_add_id(sheet, row->who.id);
    spreadsheet_add_result(sheet, row);
}

void print_standings_csv(const GArray *standings) {
    g_auto(Spreadsheet) sheet = spreadsheet_begin(STANDING_COLUMNS);
    for (guint i = 0; i < standings->len; i++)
        add_standing(&sheet, standing_at(standings, i));
    spreadsheet_print(&sheet);
}

void print_models_csv(const GArray *standings) {
    g_auto(Spreadsheet) sheet = spreadsheet_begin(STANDING_COLUMNS ",bots,failed,deviation");
    for (guint i = 0; i < standings->len; i++) {
        add_standing(&sheet, standing_at(standings, i));
        spreadsheet_add(&sheet, "%d", standing_at(standings, i)->bots);
        spreadsheet_add(&sheet, "%d", standing_at(standings, i)->failed);
        spreadsheet_add(&sheet, "%.1f", standing_at(standings, i)->deviation);
    }
    spreadsheet_print(&sheet);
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
        table_add(table, standing_gives_no_claim(row) ? "none" : "%.0f to %4.0f", row->low,
                  row->high);
        table_add(table, "%" G_GINT64_FORMAT, row->record.wins);
        table_add(table, "%" G_GINT64_FORMAT, row->record.draws);
        table_add(table, "%" G_GINT64_FORMAT, row->record.losses);
        table_add(table, "%+.1f", row->record.hp_margin);
        table_add(table, "%s",
                  !row->provisional ? ""
                  : models          ? "one bot is too few to compare"
                                    : "provisional");
    }
    table_print(table);
}

static void add_claims(GPtrArray *claims, const GArray *models, guint index) {
    const Standing *own = standing_at(models, index);
    g_autoptr(GString) behind = g_string_new(NULL);
    for (guint i = index + 1; i < MIN(models->len, MOST_MODELS_COMPARED); i++) {
        const Standing *other = standing_at(models, i);
        if (own->low > other->high)
            g_string_append_printf(behind, "%s %s", behind->len ? ", and of" : "",
                                   other->who.label);
        else if (i == index + 1)
            texts_add(claims, "%s and %s cannot be told apart from these bots.", own->who.label,
                      other->who.label);
    }
    if (behind->len > 0)
        texts_add(claims, "%s is ahead of%s.", own->who.label, behind->str);
}

static GPtrArray *models_claims(const GArray *models) {
    GPtrArray *claims = texts_new();
    for (guint i = 0; i < MIN(models->len, MOST_MODELS_COMPARED); i++)
        add_claims(claims, models, i);
    return claims;
}

json_t *claims_json(const GArray *models) {
    g_autoptr(GPtrArray) claims = models_claims(models);
    return texts_json(claims);
}

void print_models(const GArray *standings) {
    g_autoptr(GPtrArray) claims = models_claims(standings);
    print_standings(standings);
    putchar('\n');
    for (guint i = 0; i < claims->len; i++)
        print_safely(stdout, "%s\n", (char *)claims->pdata[i]);
    puts("A model's rating is the mean of its bots' ratings, and each bot is one sample.\n"
         "Authors declare their models, and nothing checks those declarations.");
}

void print_cross_table(const GArray *standings, const CrossTable *cross_table) {
    guint shown = MIN(cross_table->size, CROSS_TABLE_SHOWN);
    g_autoptr(GString) heading = g_string_new(">\twon-drawn-lost");
    for (guint column = 0; column < shown; column++)
        g_string_append_printf(heading, "\t>%c", 'a' + (int)column);
    g_autoptr(Table) table = table_new(heading->str);
    for (guint row = 0; row < shown; row++) {
        table_add(table, "%c", 'a' + (int)row);
        g_autofree char *labels = all_labels(standing_at(standings, row));
        table_add(table, "%s", labels);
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
