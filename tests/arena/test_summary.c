/* The interval of a model's rating, on simulated samples. */
#include "authoring/summary.h"

#include "engine/start.h"
#include "testing.h"

enum { TRIALS = 1000, MOST = 40 };

static double coverage(const Scale *scale, int count, double failing, double spread) {
    uint64_t random = 3;
    double truth = scale_rating_of(scale, 0.5 * (1 - failing)), points[MOST];
    int held = 0;
    for (int trial = 0; trial < TRIALS; trial++) {
        for (int i = 0; i < count; i++) {
            bool fails = splitmix64_unit(&random) < failing;
            points[i] = fails ? 0 : 0.5 + spread * (2 * splitmix64_unit(&random) - 1);
        }
        Estimate estimate = summary_estimate(scale, points, count);
        held += estimate.low <= truth && truth <= estimate.high;
    }
    return (double)held / TRIALS;
}

TEST(the_interval_holds_even_with_few_samples_and_rare_failures) {
    g_autoptr(ScaleFolder) folder = scale_open("hill-1", NULL);
    static const int counts[] = {1, 2, 5, 20, MOST};
    static const double failing[] = {0, 0.1, 0.5, 0.9};
    double least = 1;
    for (size_t i = 0; i < G_N_ELEMENTS(counts); i++)
        for (size_t j = 0; j < G_N_ELEMENTS(failing); j++)
            for (int tenths = 0; tenths <= 3; tenths += 3) {
                double held = coverage(&folder->scale, counts[i], failing[j], tenths / 10.0);
                least = MIN(least, held);
            }
    print_message("the interval held in at least %.1f%%\n", 100 * least);
    assert_true(least >= 0.94);
}
