#include "pages/lists.h"

#include "support/text.h"

#include <math.h>

Span page_span(gint64 page, guint total) {
    return (Span){(guint)MIN((page - 1) * PAGE_ROWS, total), (guint)MIN(page * PAGE_ROWS, total)};
}

gint64 page_count(gint64 total) {
    return MAX((total + PAGE_ROWS - 1) / PAGE_ROWS, 1);
}

json_t *list_pager(const char *path, int page, gint64 total) {
    int pages = (int)page_count(total);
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

/* The bar runs from `least` to `most`. */
static json_t *standing_row(const Standing *standing, double least, double most) {
    const struct {
        const char *key;
        double value;
    } rounded[] = {{"rating", standing->rating}, {"low", standing->low}, {"high", standing->high}};
    json_t *row = public_standing_json(standing), *bar = json_object();
    for (size_t i = 0; i < G_N_ELEMENTS(rounded); i++) {
        json_object_set_new(
            bar, rounded[i].key,
            json_integer(lround(4 + 92 * (rounded[i].value - least) / (most - least))));
        /* Halves go to even, as in the terminal's table. */
        json_object_set_new(row, rounded[i].key, json_integer(lrint(rounded[i].value)));
    }
    json_object_set_new(row, "bar", bar);
    json_object_set_new(row, "hp_margin", signed_json(standing->record.hp_margin));
    return row;
}

json_t *list_standings(const Standing *standings, Span span) {
    json_t *rows = json_array();
    double least = INFINITY, most = -INFINITY;
    for (guint i = span.first; i < span.end; i++) {
        least = fmin(least, standings[i].low);
        most = fmax(most, standings[i].high);
    }
    for (guint i = span.first; i < span.end; i++)
        json_array_append_new(rows, standing_row(&standings[i], least, most));
    return rows;
}

json_t *list_standing(const Standing *standing) {
    return list_standings(standing, (Span){0, standing != NULL});
}

json_t *match_card(const MatchRecord *record) {
    static const char *const reasons[REASON_COUNT] = {"knockout", "tick limit", "forfeit"};
    const Result *result = &record->result;
    json_t *card = public_match_json(record);
    for (int side = 0; side < SIDES; side++) {
        json_t *bot = json_array_get(json_object_get(card, "bots"), (size_t)side);
        json_object_set_new(bot, "won", json_boolean((int)result->winner == side));
        json_object_set(card, WINNER_NAMES[side], bot);
    }
    json_object_set_new(card, "how",
                        json_sprintf("%s%s", result->winner == WINNER_DRAW ? "draw, " : "",
                                     reasons[result->reason]));
    json_object_set_new(card, "when", json_string(text_of_time(record->played_at).minute));
    return card;
}

json_t *list_matches(const GPtrArray *records, Span span) {
    json_t *cards = json_array();
    for (guint i = span.first; i < span.end; i++)
        json_array_append_new(cards, match_card(records->pdata[i]));
    return cards;
}
