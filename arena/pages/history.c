#include "history.h"

#include "ledger/bots.h"
#include "ledger/history.h"
#include "pages/lists.h"
#include "support/text.h"

#include <math.h>

/* A chart shows at most MOST_CHARTED tournaments of the ladder: a year, at one a night. */
enum { MOST_CHARTED = 366, MOST_MARKS_LABELLED = 8 };

char *history_tell_move(int old_rank, int rank) {
    if (rank == 0)
        return g_strdup("left the ladder");
    if (old_rank == 0 || old_rank == rank)
        return g_strdup_printf(old_rank ? "kept rank %d" : "came in at rank %d", rank);
    return g_strdup_printf("%s from rank %d to %d", rank < old_rank ? "rose" : "fell", old_rank,
                           rank);
}

MatchRecord *history_meeting(const Visit *visit, const char *bot, const char *passer) {
    g_auto(MatchFilter) filter = {.outcome = "loss"};
    match_filter_set_bot(&filter, visit->ledger, bot);
    filter.rival_hashes = ledger_version_hashes(visit->ledger, passer);
    g_autoptr(GPtrArray) losses = ledger_list_matches(visit->ledger, &filter, 1);
    filter.outcome = NULL;
    g_autoptr(GPtrArray) found =
        losses->len > 0 ? g_ptr_array_ref(losses) : ledger_list_matches(visit->ledger, &filter, 1);
    return found->len > 0 ? g_ptr_array_steal_index(found, 0) : NULL;
}

static char *meeting_path(const Visit *visit, const char *bot, const char *passer) {
    g_autoptr(MatchRecord) record = history_meeting(visit, bot, passer);
    if (!record || !visit_has_match(visit, record->id))
        return NULL;
    return g_strdup_printf("matches/%s%s", visit_link(visit, record),
                           visit_is_live(visit) ? "" : ".html");
}

static const Ranking *place_at(const GPtrArray *places, guint index) {
    return places->pdata[index];
}

/* Returns the horizontal position of a point, as a percentage of the chart's width. Each point is
 * one tournament. Points are spaced evenly and not by date, because tournaments that changed
 * nothing are left out. */
static double across(const GPtrArray *places, guint index) {
    return round(1000.0 * index / (places->len - 1)) / 10;
}

/* Returns the value to plot. A rank is negated, so that a better rank is higher on the chart. */
static int height_of(const Ranking *place, bool of_rank) {
    return of_rank ? -place->rank : place->rating;
}

static json_t *chart_of(const GPtrArray *places, bool of_rank) {
    int low = G_MAXINT, high = G_MININT;
    for (guint i = 0; i < places->len; i++) {
        low = MIN(low, height_of(place_at(places, i), of_rank));
        high = MAX(high, height_of(place_at(places, i), of_rank));
    }
    g_autoptr(GString) points = g_string_new(NULL);
    for (guint i = 0; i < places->len; i++)
        g_string_append_printf(
            points, "%d,%d ", (int)(10 * across(places, i)),
            high == low ? 50
                        : 100 * (high - height_of(place_at(places, i), of_rank)) / (high - low));
    int sign = of_rank ? -1 : 1;
    return json_pack("{ss ss si si si}", "measure", of_rank ? "Rank" : "Rating", "points",
                     points->str, "top", sign * high, "bottom", sign * low, "latest",
                     sign * height_of(place_at(places, places->len - 1), of_rank));
}

static json_t *marks_of(const GPtrArray *places) {
    json_t *marks = json_array();
    for (guint i = places->len; i-- > 1;) {
        const Ranking *old = place_at(places, i - 1), *place = place_at(places, i);
        if (place->season == old->season && place->version == old->version)
            continue;
        json_t *words = place->version != old->version
                            ? json_sprintf("v%d", place->version)
                            : json_sprintf("season %d", (int)place->season);
        items_add(marks, "{sf so sb}", "at", across(places, i), "words", words, "labelled",
                  json_array_size(marks) < MOST_MARKS_LABELLED);
    }
    return marks;
}

static json_t *passes_of(const Visit *visit, const char *bot) {
    g_autoptr(GPtrArray) passes = ledger_passes_of(visit->ledger, bot);
    json_t *rows = json_array();
    for (guint i = 0; i < passes->len; i++) {
        const Move *pass = passes->pdata[i];
        g_autofree char *fight = meeting_path(visit, bot, pass->bot);
        items_add(rows, "{ss so ss ss?}", "id", pass->bot, "label", text_json(pass->label), "day",
                  text_of_time(pass->ended_at).day, "fight", fight);
    }
    return section_named("passers", rows);
}

json_t *history_values(const Visit *visit, const SubmittedBot *bot) {
    g_autoptr(GPtrArray) places = ledger_places_of(visit->ledger, bot->who.id, MOST_CHARTED);
    for (guint i = places->len; i-- > 0;)
        if (place_at(places, i)->rank == 0)
            g_ptr_array_remove_index(places, i);
    json_t *values = json_pack("{so}", "passed", passes_of(visit, bot->who.id));
    if (places->len > 1)
        json_object_set_new(
            values, "charted",
            json_pack("{s[oo] so ss ss}", "charts", chart_of(places, true), chart_of(places, false),
                      "marks", marks_of(places), "first_day",
                      text_of_time(place_at(places, 0)->ended_at).day, "last_day",
                      text_of_time(place_at(places, places->len - 1)->ended_at).day));
    return values;
}

json_t *history_movers(const Visit *visit) {
    g_autoptr(GPtrArray) moves = ledger_moves_of_week(visit->ledger, visit->board->season);
    json_t *rows = json_array();
    for (guint i = 0; i < moves->len; i++) {
        const Move *move = moves->pdata[i];
        g_autofree char *told = move->old_rank
                                    ? history_tell_move(move->old_rank, move->rank)
                                    : g_strdup_printf("is new, and now has rank %d", move->rank);
        items_add(rows, "{ss so ss sb}", "id", move->bot, "label", text_json(move->label), "told",
                  told, "fell", move->old_rank && move->rank > move->old_rank);
    }
    return section_named("movers", rows);
}
