#include "authoring/sequential.h"

#include <math.h>

/* Odds of 80 to 1 for a gap, and of 20 to 1 against one, as logarithms. */
static const double SURE_OF_GAP = 4.38, SURE_OF_NONE = -3.0;

/* A 99% interval. The rest of the 5% pays for the repeated looks at the results. */
static const double DEVIATIONS = 2.576;

/* With N differences at most, the test looks for a gap of this over the square root of N. */
static const double RESOLUTION = 1.85;

void differences_add(Differences *differences, double difference) {
    differences->count++;
    differences->sum += difference;
    differences->squares += difference * difference;
}

/* Adds one imaginary gain and one imaginary loss, each of a whole match. Without them, a few
 * matches that all went the same way would look certain. */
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
