#include "present/rate.h"

#include "core/list.h"
#include "support/print.h"
#include "support/terminal.h"

static bool has_rating(const RatedBot *rated) {
    return rated->status == RATED || rated->status == RATED_OVER_BUDGET;
}

json_t *rated_bot_json(const Scale *scale, const RatedBot *rated) {
    g_autofree char *rating = scale_rating_json(scale, rated->records);
    json_t *row = json_pack("{so ss? ss so sf ss?}", "name", text_json(rated->name), "source_hash",
                            rated->bot ? rated->bot->source_hash : NULL, "status",
                            RATE_STATUS_NAMES[rated->status], "reason", text_json(rated->reason),
                            "score", rated->score, "copy_of", rated->copy_of);
    json_object_update_new(row, json_loads(rating, 0, NULL));
    json_t *opponents = json_object_get(row, "opponents");
    for (size_t i = 0; i < json_array_size(opponents); i++)
        json_object_del(json_array_get(opponents, i), "about");
    return row;
}

static void print_steps(const Scale *scale, const Record *records) {
    g_autoptr(Table) table = table_new(records ? "opponent\t>rating\t>won-drawn-lost\thow it fights"
                                               : "opponent\t>rating\thow it fights");
    for (int i = (int)arrlen(scale->steps); i-- > 0;) {
        table_add(table, "%s", scale->steps[i].name);
        table_add(table, "%.0f", scale->steps[i].rating);
        if (records)
            table_add(table, "%d-%d-%d", (int)records[i].wins, (int)records[i].draws,
                      (int)records[i].losses);
        table_add(table, "%s", scale->steps[i].about);
    }
    table_print(table);
}

void print_scale(const Scale *scale) {
    print_steps(scale, NULL);
}

void print_rated_bot(const Scale *scale, const RatedBot *rated, bool in_full) {
    if (!has_rating(rated)) {
        print_safely(stdout, "%s: no rating, and a score of 0: %s\n", rated->name, rated->reason);
        return;
    }
    g_autofree char *verdict = scale_verdict(scale, rated->records);
    print_safely(stdout, "%s: %s", rated->name, verdict);
    if (rated->reason)
        printf(" Note: %s.", rated->reason);
    if (rated->copy_of)
        print_safely(stdout, " It has the same code as %s.", rated->copy_of);
    puts(in_full ? "\n" : "");
    if (in_full)
        print_steps(scale, rated->records);
}

#define COLUMNS                                                                                    \
    "name,source_hash,status,scale,rating,low,high,points,score,games,next,copy_of,reason"

Spreadsheet rated_sheet_begin(void) {
    return spreadsheet_begin(COLUMNS);
}

void rated_sheet_add(Spreadsheet *sheet, const Scale *scale, const RatedBot *rated) {
    g_autoptr(json_t) row = rated_bot_json(scale, rated);
    g_auto(GStrv) columns = g_strsplit(COLUMNS, ",", -1);
    for (char **column = columns; *column; column++)
        if (json_is_number(json_object_get(row, *column)))
            spreadsheet_add(sheet, "%g", member_number(row, *column));
        else if (g_str_equal(*column, "source_hash"))
            spreadsheet_add_id(sheet, member_text(row, *column));
        else
            spreadsheet_add_text(sheet, member_text(row, *column));
}
