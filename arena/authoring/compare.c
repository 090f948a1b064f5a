#include "authoring/compare.h"

#include "engine/start.h"

#include <math.h>

/* If both versions win at least this share of the points, the opponents are too weak to tell the
 * versions apart. */
static const double BEATS_THE_FIELD = 0.9;

/* Matches are played in groups of at least this many pairs, so that every core has work. A pair is
 * one seed played from both sides. */
enum { PAIRS_A_STEP = 8 };

/* The two versions play each other on at most this many times the plan's number of seeds. Strong
 * bots are slow, so more seeds would keep the user waiting to measure a gap that hardly matters. */
enum { DIRECT_SEEDS_FACTOR = 2 };

/* The report suggests more seeds only if at most this many times the current number would be
 * enough. */
enum { MOST_SEEDS_FACTOR = 5 };

/* One version's matches against some opponents. */
typedef struct {
    PracticePlan plan;
    Scorecard *card;
    int seeds_played;
} Series;

typedef struct {
    Lanes *lanes;
    Series old, new, direct;
} Trial;

static Series series_begin(PracticePlan plan, const Bot *bot) {
    plan.bot = bot;
    return (Series){.plan = plan, .card = practice_card(&plan)};
}

static bool has_seeds(const Series *series) {
    return series->seeds_played < series->plan.seeds;
}

static bool play_more(Lanes *lanes, Series *series, int seeds, GError **error) {
    int first = series->seeds_played;
    series->seeds_played = MIN(first + seeds, series->plan.seeds);
    return practice_play_seeds(lanes, &series->plan, series->card, first,
                               series->seeds_played - first, error);
}

typedef struct {
    Differences scores, margins;
} Evidence;

/* Collects how much better `after` did than `before`, for each opponent and seed. If `before` is
 * NULL, `after` is compared with a draw. */
static Evidence weigh(const Scorecard *before, const Scorecard *after) {
    Evidence evidence = {.scores.greatest = 1, .margins.greatest = after->rules.starting_hp};
    for (int index = 0; index < after->count; index += SIDES) {
        Score was = before ? scorecard_mean(before, index, SIDES) : (Score){.score = 0.5};
        Score is = scorecard_mean(after, index, SIDES);
        if (!is.played)
            continue;
        differences_add(&evidence.scores, is.score - was.score);
        differences_add(&evidence.margins, is.margin - was.margin);
    }
    return evidence;
}

static Verdict verdict_of(Gain score) {
    return score.low > 0 ? VERDICT_BETTER : score.high < 0 ? VERDICT_WORSE : VERDICT_UNCLEAR;
}

static bool is_settled(const Scorecard *before, const Scorecard *after) {
    return differences_are_settled(weigh(before, after).scores, after->count / SIDES);
}

static bool both_beat_the_field(const Trial *trial) {
    const Scorecard *old = trial->old.card, *new = trial->new.card;
    return scorecard_mean(old, 0, old->count).score >= BEATS_THE_FIELD &&
           scorecard_mean(new, 0, new->count).score >= BEATS_THE_FIELD &&
           verdict_of(differences_gain(weigh(old, new).scores)) == VERDICT_UNCLEAR;
}

static bool play_the_field(Trial *trial, GError **error) {
    int opponents = (int)trial->old.plan.opponents->len;
    int seeds = (PAIRS_A_STEP + opponents - 1) / opponents;
    do {
        if (!play_more(trial->lanes, &trial->old, seeds, error) ||
            !play_more(trial->lanes, &trial->new, seeds, error))
            return false;
    } while (has_seeds(&trial->new) && !is_settled(trial->old.card, trial->new.card) &&
             !(trial->new.seeds_played > seeds &&both_beat_the_field(trial)));
    return play_more(trial->lanes, &trial->direct, trial->new.seeds_played, error);
}

static bool play_each_other(Trial *trial, GError **error) {
    while (has_seeds(&trial->direct) && !is_settled(NULL, trial->direct.card))
        if (!play_more(trial->lanes, &trial->direct, PAIRS_A_STEP, error))
            return false;
    return true;
}

/* If the verdict is unclear, estimates how many seeds would settle it. The estimate assumes that
 * the confidence interval narrows with the square root of the number of matches. */
static void advise_seeds(Comparison *comparison, const Series *series, int allowed) {
    Gain gain = comparison->score;
    double growth = pow((gain.high - gain.low) / 2 / gain.difference, 2);
    if (comparison->verdict != VERDICT_UNCLEAR || has_seeds(series) ||
        !(growth <= MOST_SEEDS_FACTOR))
        return;
    comparison->seeds_to_decide = MAX((int)ceil(allowed * growth), allowed + 1);
    comparison->more_matches =
        (comparison->seeds_to_decide - allowed) * (series->card->count / allowed);
}

static Comparison *conclude(const Trial *trial, bool is_direct) {
    const Series *deciding = is_direct ? &trial->direct : &trial->new;
    Evidence evidence = weigh(is_direct ? NULL : trial->old.card, deciding->card);
    Comparison comparison = {.verdict = verdict_of(differences_gain(evidence.scores)),
                             .is_direct = is_direct,
                             .score = differences_gain(evidence.scores),
                             .hp_margin = differences_gain(evidence.margins),
                             .old = practice_report(trial->old.card),
                             .new = practice_report(trial->new.card),
                             .head_to_head = practice_report(trial->direct.card)};
    advise_seeds(&comparison, deciding, trial->new.plan.seeds);
    return g_memdup2(&comparison, sizeof comparison);
}

Comparison *compare_bots(Lanes *lanes, const Bot *old, const Bot *new, PracticePlan plan,
                         GError **error) {
    g_autoptr(GPtrArray) former = g_ptr_array_new();
    g_ptr_array_add(former, (Bot *)old);
    gint64 direct_seeds =
        MIN((gint64)plan.seeds * DIRECT_SEEDS_FACTOR, SEED_MAX - plan.first_seed + 1);
    PracticePlan direct = {.opponents = former,
                           .rules = plan.rules,
                           .first_seed = plan.first_seed,
                           .seeds = (int)direct_seeds};
    Trial trial = {.lanes = lanes,
                   .old = series_begin(plan, old),
                   .new = series_begin(plan, new),
                   .direct = series_begin(direct, new)};
    bool played = play_the_field(&trial, error), is_direct = played && both_beat_the_field(&trial);
    played = played && (!is_direct || play_each_other(&trial, error));
    Comparison *comparison = played ? conclude(&trial, is_direct) : NULL;
    scorecard_free(trial.old.card);
    scorecard_free(trial.new.card);
    scorecard_free(trial.direct.card);
    return comparison;
}

void comparison_free(Comparison *comparison) {
    practice_report_free(comparison->old);
    practice_report_free(comparison->new);
    practice_report_free(comparison->head_to_head);
    g_free(comparison);
}
