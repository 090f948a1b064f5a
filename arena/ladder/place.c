/* A provisional rank for a new version, from a few of the games that the ladder would play anyway.
 */
#include "ladder/submit.h"

#include "ladder/schedule.h"
#include "ladder/season.h"
#include "ladder/standings.h"

enum { MOST_OPPONENTS = 8, PLACING_SEEDS = 2, PLACING_SECONDS = 60, BEST_MATCHES = 3 };

static int compare_ratings(const void *a, const void *b, void *ratings) {
    double first = ((Rating *)ratings)[*(const guint *)a].rating,
           second = ((Rating *)ratings)[*(const guint *)b].rating;
    return (first < second) - (first > second);
}

static GArray *choose_pairings(Contest *ladder, guint entrant) {
    g_autofree Rating *ratings = standings_ratings(ladder);
    g_autoptr(GArray) strangers = g_array_new(FALSE, FALSE, sizeof(guint));
    for (guint other = 0; other < ladder->entrants->len; other++)
        if (other != entrant && !contest_has_paired(ladder, entrant, other))
            g_array_append_val(strangers, other);
    g_array_sort_with_data(strangers, compare_ratings, ratings);
    guint met = ladder->entrants->len - 1 - strangers->len;
    guint wanted = met >= MOST_OPPONENTS ? 0 : MIN(MOST_OPPONENTS - met, strangers->len);
    GArray *pairings = g_array_new(FALSE, FALSE, sizeof(guint));
    for (guint i = 0; i < wanted; i++) { /* evenly from the first to the last */
        guint opponent =
            g_array_index(strangers, guint, (gsize)i * (strangers->len - 1) / MAX(wanted - 1, 1));
        g_array_append_vals(pairings, &(guint){contest_pair(ladder, entrant, opponent)}, 1);
    }
    return pairings;
}

static void add_results(const Contest *ladder, gint64 source, json_t *bot) {
    g_autoptr(json_t) standings = standings_of_bots(ladder);
    g_autoptr(json_t) rows =
        ledger_best_matches(ladder->ledger, source, ladder->rule_set, BEST_MATCHES);
    json_t *best = json_array();
    for (size_t i = 0; i < json_array_size(standings); i++)
        if (g_str_equal(row_text(json_array_get(standings, i), "source_hash"),
                        row_text(bot, "source_hash")))
            json_object_set(bot, "standing", json_array_get(standings, i));
    for (size_t i = 0; i < json_array_size(rows); i++)
        json_array_append_new(best, match_row_json(ladder->ledger, json_array_get(rows, i)));
    json_object_set_new(bot, "competitors", json_integer(ladder->entrants->len));
    json_object_set_new(bot, "best", best);
}

bool submit_place(Ledger *ledger, Lanes *lanes, json_t *bot, GError **error) {
    gint64 deadline = g_get_monotonic_time() + (gint64)PLACING_SECONDS * G_USEC_PER_SEC;
    g_autoptr(json_t) row = ledger_find_bot(ledger, row_text(bot, "id"));
    g_autoptr(Contest) ladder = season_ensure(ledger, error) ? season_load(ledger, 0, error) : NULL;
    if (!ladder)
        return false;
    int entrant = contest_find_entrant(ladder, row_integer(row, "source"));
    if (entrant < 0)
        return fail(error, FAILURE_INPUT, "the bot was retired before it could fight");
    g_autoptr(GArray) pairings = choose_pairings(ladder, (guint)entrant);
    g_auto(Schedule) schedule = {0};
    if (!schedule_plan(&schedule, ladder, pairings, PLACING_SEEDS * SIDES, error) ||
        !schedule_play(&schedule, lanes, deadline, error))
        return false;
    json_object_set_new(bot, "played", json_integer(schedule.played));
    add_results(ladder, row_integer(row, "source"), bot);
    return ledger_ok(ledger, error);
}
