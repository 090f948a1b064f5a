#include "contest/rivals.h"
#include "contests.h"
#include "play/tier.h"

#include "testing.h"

#include <string.h>

/* The entrant with the lower number wins every match. */
static void play_all(Contest *contest) {
    for (guint i = 0; i < contest->pairings->len; i++)
        memset(contest_outcomes(contest, contest_pairing(contest, i)), 'w', contest_slots(contest));
}

/* Gives the number of pairings that one run adds. */
static guint run(Contest *contest, guint opponents) {
    guint before = contest->pairings->len;
    rivals_pair_widely(contest, opponents);
    play_all(contest);
    rivals_pair_closely(contest, opponents, SLOWEST_TIER);
    play_all(contest);
    return contest->pairings->len - before;
}

static guint opponents_of(const Contest *contest, guint entrant) {
    guint count = 0;
    for (guint i = 0; i < contest->pairings->len; i++)
        count += contest_pairing(contest, i)->low == entrant ||
                 contest_pairing(contest, i)->high == entrant;
    return count;
}

static bool is_connected(const Contest *contest) {
    g_autofree bool *reached = g_new0(bool, contest->entrants->len);
    reached[0] = true;
    for (guint round = 0; round < contest->entrants->len; round++)
        for (guint i = 0; i < contest->pairings->len; i++) {
            const Pairing *pairing = contest_pairing(contest, i);
            reached[pairing->low] = reached[pairing->high] =
                reached[pairing->low] || reached[pairing->high];
        }
    return !memchr(reached, false, contest->entrants->len);
}

static double mean_gap(const Contest *contest, guint first, guint end) {
    double sum = 0;
    for (guint i = first; i < end; i++)
        sum += contest_pairing(contest, i)->high - contest_pairing(contest, i)->low;
    return sum / (end - first);
}

TEST(everyone_gets_its_opponents_and_few_more_in_one_connected_field) {
    for (guint count = 15; count <= 120; count *= 2)
        for (guint opponents = 4; opponents <= 12; opponents += 4) {
            g_autoptr(Contest) contest = contest_of(count, 1);
            assert_true(run(contest, opponents) <= 1.1 * count * opponents / 2);
            for (guint i = 0; i < count; i++)
                assert_in_range(opponents_of(contest, i), opponents, opponents * 3 / 2);
            assert_true(is_connected(contest));
        }
}

TEST(a_second_run_adds_nothing_and_a_newcomer_only_its_own) {
    g_autoptr(Contest) contest = contest_of(15, 1);
    run(contest, 4);
    assert_int_equal(run(contest, 4), 0);
    add_entrant(contest, "newcomer", "");
    assert_int_equal(run(contest, 4), 4);
    assert_int_equal(opponents_of(contest, 15), 4);
}

TEST(a_field_smaller_than_the_share_is_a_round_robin) {
    g_autoptr(Contest) contest = contest_of(4, 1);
    assert_int_equal(run(contest, 10), 6);
}

TEST(a_field_in_two_parts_is_joined) {
    g_autoptr(Contest) contest = contest_of(4, 1);
    contest_pair(contest, 0, 1);
    contest_pair(contest, 2, 3);
    rivals_pair_widely(contest, 4);
    assert_int_equal(contest->pairings->len, 3);
    assert_true(is_connected(contest));
}

TEST(the_later_opponents_are_closer_in_strength) {
    g_autoptr(Contest) contest = contest_of(100, 1);
    rivals_pair_widely(contest, 20);
    guint wide = contest->pairings->len;
    run(contest, 20);
    assert_true(mean_gap(contest, wide, contest->pairings->len) < mean_gap(contest, 0, wide) / 2);
}

TEST(the_quick_are_paired_closely_without_waiting_for_a_slow_bot) {
    g_autoptr(Contest) contest = contest_of(20, 1);
    contest_entrant(contest, 7)->tier = SLOWEST_TIER;
    rivals_pair_widely(contest, 6);
    guint had = opponents_of(contest, 7);
    rivals_pair_closely(contest, 6, 0);
    assert_int_equal(opponents_of(contest, 7), had);
    assert_true(had < 6 && opponents_of(contest, 8) >= 6);
}
