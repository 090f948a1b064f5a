#include "authoring/sequential.h"

#include <math.h>

/* The test stops when the odds are 80 to 1 that the bots differ, or 20 to 1 that they do not. These
 * are the natural logarithms of those odds. */
static const double SURE_OF_GAP = 4.38, SURE_OF_NONE = -3.0;

/* The standard errors in a 99% interval. Checking the results repeatedly makes an interval less
 * reliable, so 99% is used in order to achieve 95%. */
static const double DEVIATIONS = 2.576;

/* The test looks for a gap of RESOLUTION / sqrt(N) times the largest possible difference, where N
 * is the most differences that it may collect. */
static const double RESOLUTION = 1.85;

void differences_add(Differences *differences, double difference) {
    differences->count++;
    differences->sum += difference;
    differences->squares += difference * difference;
}

/* Adds two made-up differences: one as if a lost match had been won, and one for the reverse.
 * Without them, a few identical results would have no variance and would look certain. */
static Differences with_doubt(Differences differences) {
    differences_add(&differences, differences.greatest / 2);
    differences_add(&differences, -differences.greatest / 2);
    return differences;
}

static double variance_of(Differences differences) {
    return (differences.squares - differences.sum * differences.sum / differences.count) /
           (differences.count - 1);
}

Gain differences_gain(Differences differences) {
    Differences doubted = with_doubt(differences);
    double seen = differences.sum / differences.count, mean = doubted.sum / doubted.count;
    double error = DEVIATIONS * sqrt(variance_of(doubted) / doubted.count);
    return (Gain){.difference = seen,
                  .low = fmin(fmax(mean - error, -differences.greatest), seen),
                  .high = fmax(fmin(mean + error, differences.greatest), seen)};
}

bool differences_are_settled(Differences differences, int most) {
    Differences doubted = with_doubt(differences);
    double gap = fmin(RESOLUTION / sqrt(most), 0.5) * differences.greatest;
    double ratio = gap * (fabs(doubted.sum) - doubted.count * gap / 2) / variance_of(doubted);
    return ratio >= SURE_OF_GAP || ratio <= SURE_OF_NONE;
}
