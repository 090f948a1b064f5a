#include "contest/ratings.h"
#include "engine/start.h"

#include "testing.h"

static Rating *fit(guint players, const HeadToHead *pairs, guint count) {
    g_autoptr(GArray) list = g_array_new(FALSE, FALSE, sizeof(HeadToHead));
    return ratings_fit(players, g_array_append_vals(list, pairs, count));
}

/* Solved by hand. With k = 400 / ln 10, the prior's precision is q = (k / 600)^2 = 0.083827. At
 * ratings of +-x the chance is p = 1 / (1 + e^-2x), and the fit has score - n p = q x. For p = 3/4,
 * x = ln 3 / 2 = 0.549306, or 95.424 points, so with n = 100 the score is 75.046047. The variance
 * of x is 1 / (2 (2 n p (1 - p) + q)) = 0.013304, which makes the interval +-1.959964 k
 * sqrt(0.013304) = 39.271. */
TEST(two_players_fit_as_solved_by_hand) {
    g_autofree Rating *ratings = fit(2, &(HeadToHead){0, 1, 100, 75.046047}, 1);
    assert_within(ratings[0].rating, 1595.424, 0.002);
    assert_within(ratings[1].rating, 1404.576, 0.002);
    assert_within(ratings[0].error, 39.271, 0.002);
}

/* Odds of 2:1 and 3:1 along a chain are gaps of 400 log10(2) and 400 log10(3). */
TEST(with_many_games_the_prior_vanishes) {
    g_autofree Rating *ratings = fit(3, (HeadToHead[]){{0, 1, 3e6, 2e6}, {2, 1, 4e6, 1e6}}, 2);
    assert_within(ratings[0].rating - ratings[1].rating, 120.412, 0.002);
    assert_within(ratings[1].rating - ratings[2].rating, 190.849, 0.002);
}

TEST(extreme_records_get_finite_intervals_of_some_width) {
    const HeadToHead records[] = {{0, 1, 1e6, 1e6}, {0, 1, 10, 5}, {0, 1, 1, 1}, {0, 1, 0, 0}};
    for (size_t i = 0; i < G_N_ELEMENTS(records); i++) {
        g_autofree Rating *ratings = fit(3, &records[i], 1);
        for (int player = 0; player < 3; player++)
            assert_true(fabs(ratings[player].rating - 1500) < 2000 && ratings[player].error > 10 &&
                        ratings[player].error < 1200);
    }
}

/* Each player meets the next `reach` in order of strength, and one far away. */
static int count_covered(guint players, guint reach, uint64_t *random) {
    g_autofree double *truth = g_new0(double, players);
    g_autoptr(GArray) pairs = g_array_new(FALSE, FALSE, sizeof(HeadToHead));
    for (guint i = 0; i < players; i++)
        truth[i] = 1100 + 800.0 * i / (players - 1);
    for (guint a = 0; a < players; a++)
        for (guint step = 1; step <= reach + 1; step++) {
            HeadToHead pair = {a, step > reach ? (guint)(splitmix64(random) % players) : a + step,
                               10, 0};
            if (pair.b >= players || pair.b == a)
                continue;
            for (int seed = 0; seed < 10; seed++)
                pair.score +=
                    splitmix64_unit(random) < 1 / (1 + pow(10, (truth[pair.b] - truth[a]) / 400));
            g_array_append_val(pairs, pair);
        }
    g_autofree Rating *ratings = ratings_fit(players, pairs);
    int covered = 0;
    for (guint i = 0; i < players; i++)
        covered += fabs(ratings[i].rating - truth[i]) <= ratings[i].error;
    return covered;
}

static void check_coverage(guint players, guint reach, int trials) {
    uint64_t random = 7;
    int covered = 0;
    for (int trial = 0; trial < trials; trial++)
        covered += count_covered(players, reach, &random);
    print_message("%u players: the interval held the truth %.1f%% of the time\n", players,
                  100.0 * covered / trials / players);
    assert_within((double)covered / trials / players, 0.95, 0.02);
}

TEST(intervals_cover_the_truth_in_a_round_robin) {
    check_coverage(12, 11, 400);
}

TEST(sampled_intervals_cover_the_truth_in_a_large_sparse_field) {
    check_coverage(400, 4, 12);
}
