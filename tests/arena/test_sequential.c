/* The sequential test of `compare`, on simulated matches against ten opponents. */
#include "authoring/compare.h"

#include "engine/start.h"
#include "testing.h"

#include <math.h>

enum { OPPONENTS = 10, TRIALS = 2000, FIXED_SEEDS = 10 };

typedef struct {
    double different, seeds; /* the share of trials with a verdict, and their mean seeds */
} Tendency;

static double score_of_pair(double lead, uint64_t *random) {
    double chance = 1 / (1 + pow(10, -lead / 400));
    return ((splitmix64_unit(random) < chance) + (splitmix64_unit(random) < chance)) / 2.0;
}

/* The opponents' ratings are `spacing` apart, and the new version is `gain` points stronger. */
static Tendency simulate(double gain, double spacing) {
    uint64_t random = 7;
    Tendency tendency = {0};
    for (int trial = 0; trial < TRIALS; trial++) {
        Differences differences = {.greatest = 1};
        int seeds = 0;
        do {
            for (int i = 0; i < OPPONENTS; i++) {
                double lead = spacing * (i - 5), before = score_of_pair(lead, &random);
                differences_add(&differences, score_of_pair(lead + gain, &random) - before);
            }
        } while (++seeds < COMPARE_MOST_SEEDS &&
                 !differences_are_settled(differences, COMPARE_MOST_SEEDS * OPPONENTS));
        Gain found = differences_gain(differences);
        tendency.different += (found.low > 0 || found.high < 0) / (double)TRIALS;
        tendency.seeds += seeds / (double)TRIALS;
    }
    print_message("gain %.0f, spacing %.0f: a verdict in %.1f%%, after %.1f seeds\n", gain, spacing,
                  100 * tendency.different, tendency.seeds);
    return tendency;
}

TEST(equal_bots_are_seldom_called_different) {
    /* Half of the 5% is left for the versions' matches against each other. */
    for (int spacing = 0; spacing <= 300; spacing += 150)
        assert_true(simulate(0, spacing).different <= 0.025);
}

TEST(a_clear_gap_needs_at_most_half_of_a_fixed_number_of_seeds) {
    for (int spacing = 0; spacing <= 150; spacing += 150) {
        Tendency tendency = simulate(300, spacing);
        assert_true(tendency.different >= 0.99 && tendency.seeds <= FIXED_SEEDS / 2.0);
    }
}
