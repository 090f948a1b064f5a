/* A provisional rank for a new version, from a few of the matches that the ladder would play
 * anyway.
 */
#include "ladder/submit.h"

#include "ladder/schedule.h"
#include "ladder/season.h"
#include "ladder/standings.h"
#include "ledger/matches.h"
#include "present/standings.h"

#include <string.h>

enum { MOST_OPPONENTS = 8, PLACING_SEEDS = 2, PLACING_SECONDS = 60, BEST_MATCHES = 3 };

static int compare_ratings(const void *a, const void *b, void *ratings) {
    double first = ((Rating *)ratings)[*(const guint *)a].rating,
           second = ((Rating *)ratings)[*(const guint *)b].rating;
    return (first < second) - (first > second);
}

/* The class that at least half the field is in, or quicker; but never one of over 1.5 s a match. */
static int usual_speed(const Contest *ladder) {
    guint counts[SPEED_CLASSES] = {0};
    for (guint i = 0; i < ladder->entrants->len; i++)
        counts[contest_entrant(ladder, i)->speed]++;
    int speed = 0;
    for (guint quick = counts[0]; 2 * quick < ladder->entrants->len; quick += counts[speed])
        speed++;
    return MIN(speed, 1);
}

static bool is_placed(const Contest *ladder, guint index) {
    const char *outcomes = contest_outcomes(ladder, contest_pairing(ladder, index));
    return !memchr(outcomes, '.', MIN(PLACING_SEEDS * SIDES, contest_slots(ladder)));
}

/* Evenly from the strongest to the weakest. */
static void add_strangers(Contest *ladder, guint entrant, GArray *strangers, guint wanted,
                          GArray *pairings) {
    g_autofree Rating *ratings = standings_ratings(ladder);
    g_array_sort_with_data(strangers, compare_ratings, ratings);
    for (guint i = 0; i < wanted; i++) {
        guint opponent =
            g_array_index(strangers, guint, (gsize)i * (strangers->len - 1) / MAX(wanted - 1, 1));
        g_array_append_vals(pairings, &(guint){contest_pair(ladder, entrant, opponent)}, 1);
    }
}

/* Those that an interrupted placing began come first. */
static GArray *choose_pairings(Contest *ladder, guint entrant, int speed) {
    g_autoptr(GArray) strangers = g_array_new(FALSE, FALSE, sizeof(guint));
    GArray *pairings = g_array_new(FALSE, FALSE, sizeof(guint));
    guint met = 0;
    for (guint other = 0; other < ladder->entrants->len; other++) {
        bool paired = other != entrant && contest_has_paired(ladder, entrant, other);
        guint index = paired ? contest_pair(ladder, entrant, other) : 0;
        if (paired && is_placed(ladder, index))
            met++;
        else if (other != entrant && contest_entrant(ladder, other)->speed <= speed)
            g_array_append_vals(paired ? pairings : strangers, paired ? &index : &other, 1);
    }
    guint wanted = MOST_OPPONENTS - MIN(met, MOST_OPPONENTS);
    g_array_set_size(pairings, MIN(pairings->len, wanted));
    add_strangers(ladder, entrant, strangers, MIN(wanted - pairings->len, strangers->len),
                  pairings);
    return pairings;
}

static bool play_placing(Schedule *schedule, Lanes *lanes, guint entrant, GError **error) {
    gint64 deadline = g_get_monotonic_time() + (gint64)PLACING_SECONDS * G_USEC_PER_SEC;
    const Entrant *own = contest_entrant(schedule->contest, entrant);
    int usual = usual_speed(schedule->contest);
    g_autoptr(GArray) pairings =
        choose_pairings(schedule->contest, entrant, MAX(usual, own->speed));
    bool sound = schedule_plan(schedule, pairings, error);
    for (int speed = 0; sound && speed <= MAX(usual, own->speed); speed++)
        sound = schedule_play_class(schedule, lanes, speed, deadline, error);
    /* Its own slow matches are worth the wait. */
    return own->speed > usual ? schedule_finish(schedule, lanes, sound, error) : sound;
}

static void add_results(const Contest *ladder, gint64 source, json_t *bot) {
    g_autoptr(GArray) ranked = standings_of_bots(ladder);
    g_autoptr(json_t) standings = standings_json(ranked);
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

bool submit_place(Ledger *ledger, Lanes *lanes, json_t *bot, const Placing *placing,
                  GError **error) {
    g_autoptr(json_t) row = ledger_find_bot(ledger, row_text(bot, "id"));
    g_autoptr(Contest) ladder =
        season_ensure(ledger, placing->notices, error) ? season_load(ledger, 0, error) : NULL;
    if (!ladder)
        return false;
    int entrant = contest_find_entrant(ladder, row_integer(row, "source"));
    if (entrant < 0)
        return fail(error, FAILURE_INPUT, "the bot was retired before it could fight");
    g_auto(Schedule) schedule = schedule_begin(ladder, PLACING_SEEDS * SIDES);
    schedule.listener = placing->listener;
    bool sound = play_placing(&schedule, lanes, (guint)entrant, error);
    if (sound && placing->placed)
        placing->placed(placing->context);
    if (!schedule_finish(&schedule, lanes, sound, error))
        return false;
    json_object_set_new(bot, "played", json_integer(schedule.played));
    add_results(ladder, row_integer(row, "source"), bot);
    return ledger_ok(ledger, error);
}
