#include "authoring/compare.h"

#include <math.h>

/* Running sums of paired differences. There is one difference for each opponent and seed, because
 * the two matches of a seed share their starting position. */
typedef struct {
    double count, sum, squares;
} Sample;

static void observe(Sample *sample, double difference) {
    *sample = (Sample){.count = sample->count + 1,
                       .sum = sample->sum + difference,
                       .squares = sample->squares + difference * difference};
}

/* The interval includes one imaginary gain and one imaginary loss, each of a whole match. Without
 * them, a few matches that all went the same way would look certain. */
static Gain gain_of(Sample sample, double greatest) {
    double difference = sample.sum / sample.count;
    observe(&sample, greatest / SIDES);
    observe(&sample, -greatest / SIDES);
    double mean = sample.sum / sample.count;
    double error = 1.96 * sqrt((sample.squares / sample.count - mean * mean) / (sample.count - 1));
    return (Gain){.difference = difference,
                  .low = CLAMP(mean - error, -greatest, difference),
                  .high = CLAMP(mean + error, difference, greatest)};
}

enum { MOST_SEEDS_ADVISED = 10000 };

/* Estimates how many seeds would give a clear verdict, assuming that the observed difference is
 * real. The interval narrows with the square root of the number of matches. */
static int seeds_to_decide(Gain gain, int seeds) {
    double needed = ceil(seeds * pow((gain.high - gain.low) / 2 / gain.difference, 2));
    return gain.difference != 0 && needed <= MOST_SEEDS_ADVISED ? MAX((int)needed, seeds + 1) : 0;
}

Comparison *compare_bots(Lanes *lanes, const Bot *old, const Bot *new, PracticePlan plan,
                         GError **error) {
    plan.bot = old;
    g_autoptr(Scorecard) before = practice_play(lanes, &plan, error);
    plan.bot = new;
    g_autoptr(Scorecard) after = before ? practice_play(lanes, &plan, error) : NULL;
    g_autoptr(GPtrArray) rival = g_ptr_array_new();
    g_ptr_array_add(rival, (Bot *)old);
    plan.opponents = rival;
    g_autoptr(Scorecard) direct = after ? practice_play(lanes, &plan, error) : NULL;
    if (!direct)
        return NULL;
    Sample scores = {0}, margins = {0};
    for (int index = 0; index < after->count; index += SIDES) {
        Score was = scorecard_mean(before, index, SIDES), is = scorecard_mean(after, index, SIDES);
        observe(&scores, is.score - was.score);
        observe(&margins, is.margin - was.margin);
    }
    Gain score = gain_of(scores, 1);
    Comparison comparison = {.verdict = score.low > 0    ? VERDICT_BETTER
                                        : score.high < 0 ? VERDICT_WORSE
                                                         : VERDICT_UNCLEAR,
                             .score = score,
                             .hp_margin = gain_of(margins, plan.rules->starting_hp),
                             .old = practice_report(before),
                             .new = practice_report(after),
                             .head_to_head = practice_report(direct)};
    if (comparison.verdict == VERDICT_UNCLEAR &&
        (comparison.seeds_to_decide = seeds_to_decide(score, plan.seeds)))
        comparison.more_matches =
            (comparison.seeds_to_decide - plan.seeds) * (after->count / plan.seeds);
    return g_memdup2(&comparison, sizeof comparison);
}

void comparison_free(Comparison *comparison) {
    practice_report_free(comparison->old);
    practice_report_free(comparison->new);
    practice_report_free(comparison->head_to_head);
    g_free(comparison);
}
