#include "web/lists.h"

#include "engine/match.h"
#include "support/text.h"

#include <math.h>

json_t *list_page(const json_t *rows, int page) {
    json_t *shown = json_array();
    for (size_t i = (size_t)(page - 1) * PAGE_ROWS;
         i < json_array_size(rows) && json_array_size(shown) < PAGE_ROWS; i++)
        json_array_append_new(shown, json_copy(json_array_get(rows, i)));
    return shown;
}

json_t *list_pager(const char *path, int page, gint64 total) {
    int pages = (int)MAX((total + PAGE_ROWS - 1) / PAGE_ROWS, 1);
    g_autofree char *previous =
        page > 2 ? g_strdup_printf("%s/%d", path, page - 1) : g_strdup(path);
    g_autofree char *next = g_strdup_printf("%s/%d", path, page + 1);
    if (page > pages)
        return NULL;
    return json_pack("{si si sb ss? ss?}", "page", page, "pages", pages, "several", pages > 1,
                     "previous", page > 1 ? previous : NULL, "next", page < pages ? next : NULL);
}

json_t *signed_json(double number) {
    return json_sprintf("%+.1f", number);
}

json_t *list_standings(const json_t *standings, int page) {
    static const char *const rounded[] = {"rating", "low", "high"};
    json_t *rows = list_page(standings, page);
    double least = INFINITY, most = -INFINITY;
    for (size_t i = 0; i < json_array_size(rows); i++) {
        least = fmin(least, row_number(json_array_get(rows, i), "low"));
        most = fmax(most, row_number(json_array_get(rows, i), "high"));
    }
    for (size_t i = 0; i < json_array_size(rows); i++) {
        json_t *row = json_array_get(rows, i), *bar = json_object();
        for (size_t key = 0; key < G_N_ELEMENTS(rounded); key++) {
            double value = row_number(row, rounded[key]);
            json_object_set_new(bar, rounded[key],
                                json_integer(lround(4 + 92 * (value - least) / (most - least))));
            /* Halves go to even, as in the terminal's table. */
            json_object_set_new(row, rounded[key], json_integer(lrint(value)));
        }
        json_object_set_new(row, "bar", bar);
        json_object_set_new(row, "hp_margin", signed_json(row_number(row, "hp_margin")));
    }
    return rows;
}

json_t *list_matches(json_t *matches) {
    static const char *const reasons[REASON_COUNT] = {"knockout", "tick limit", "forfeit"};
    for (size_t i = 0; i < json_array_size(matches); i++) {
        json_t *match = json_array_get(matches, i), *bots = json_object_get(match, "bots");
        int winner = text_index(row_text(match, "winner"), WINNER_NAMES, SIDES);
        for (int side = 0; side < SIDES; side++) {
            json_object_set_new(json_array_get(bots, (size_t)side), "won",
                                json_boolean(winner == side));
            json_object_set(match, WINNER_NAMES[side], json_array_get(bots, (size_t)side));
        }
        json_object_set_new(
            match, "how",
            json_sprintf(
                "%s%s", winner < 0 ? "draw, " : "",
                reasons[MAX(text_index(row_text(match, "reason"), REASON_NAMES, REASON_COUNT),
                            0)]));
        json_object_set_new(match, "when",
                            json_sprintf("%.10s %.5s", row_text(match, "played_at"),
                                         row_text(match, "played_at") + 11));
    }
    return matches;
}
