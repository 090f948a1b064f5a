#include "contest/models.h"
#include "contest/standings.h"
#include "contests.h"
#include "engine/start.h"
#include "support/text.h"

#include "testing.h"

static GArray *models_of(const Contest *contest, const char *unloaded_model) {
    g_autoptr(GArray) bots = standings_of_bots(contest);
    g_autoptr(GPtrArray) unloaded = texts_new();
    if (unloaded_model)
        texts_add(unloaded, "%s", unloaded_model);
    return models_of_event(contest, bots, unloaded);
}

static bool are_told_apart(const GArray *models) {
    return standing_at(models, 0)->low > standing_at(models, 1)->high;
}

TEST(a_model_has_the_mean_of_its_bots_however_it_is_spelt) {
    g_autoptr(Contest) contest = contest_of(0, 2);
    add_entrant(contest, "one", "Big 1");
    add_entrant(contest, "two", "small");
    add_entrant(contest, "three", "big-1");
    contest_append(contest, 0, 1, "wwww", 0);
    contest_append(contest, 0, 2, "wwll", 0);
    contest_append(contest, 1, 2, "llld", 0);
    g_autoptr(GArray) bots = standings_of_bots(contest);
    g_autoptr(GArray) models = models_of_ladder(contest, bots);
    const Standing *big = standing_at(models, 0), *small = standing_at(models, 1);
    assert_true(models->len == 2 && big->bots == 2);
    assert_string_equal(big->who.name, "Big 1");
    assert_within(big->rating, (standing_at(bots, 0)->rating + standing_at(bots, 1)->rating) / 2,
                  0.1);
    assert_true(big->record.wins == 7 && big->record.draws == 1 && big->record.losses == 0);
    assert_true(small->record.wins == 0 && small->record.losses == 7);
}

TEST(one_bot_gives_no_claim_however_many_games_it_wins) {
    g_autoptr(Contest) contest = contest_of(0, MOST_SEEDS);
    g_autofree char *wins = g_strnfill(2 * (gsize)MOST_SEEDS, 'w');
    add_entrant(contest, "one", "big");
    add_entrant(contest, "two", "small");
    contest_append(contest, 0, 1, wins, 0);
    g_autoptr(GArray) models = models_of(contest, NULL);
    assert_true(standing_at(models, 0)->provisional && !are_told_apart(models));
}

TEST(a_sample_that_does_not_load_counts_as_losing) {
    g_autoptr(Contest) contest = contest_of(0, 2);
    add_entrant(contest, "best", "erratic");
    add_entrant(contest, "second", "steady");
    add_entrant(contest, "third", "steady");
    contest_append(contest, 0, 1, "wwwl", 0);
    contest_append(contest, 0, 2, "wwwl", 0);
    contest_append(contest, 1, 2, "wwll", 0);
    g_autoptr(GArray) models = models_of(contest, "Erratic");
    const Standing *last = standing_at(models, 1);
    assert_string_equal(last->who.name, "erratic");
    assert_true(last->bots == 2 && last->record.wins == 6 && last->record.losses == 2 + 8);
}

TEST(a_model_whose_samples_all_failed_has_an_interval_of_some_width) {
    g_autoptr(Contest) contest = contest_of(0, 2);
    add_entrant(contest, "one", "sound");
    add_entrant(contest, "two", "sound");
    contest_append(contest, 0, 1, "wwll", 0);
    g_autoptr(GArray) bots = standings_of_bots(contest);
    g_autoptr(GPtrArray) unloaded = texts_new();
    texts_add(unloaded, "broken");
    texts_add(unloaded, "broken");
    g_autoptr(GArray) models = models_of_event(contest, bots, unloaded);
    const Standing *broken = standing_at(models, 1);
    assert_true(broken->bots == 2 && broken->failed == 2 && broken->high - broken->low > 100);
}

TEST(a_model_with_one_bot_is_ranked_after_those_with_more) {
    g_autoptr(Contest) contest = contest_of(0, 2);
    add_entrant(contest, "best", "lone");
    add_entrant(contest, "second", "many");
    add_entrant(contest, "third", "many");
    contest_append(contest, 0, 1, "wwww", 0);
    contest_append(contest, 0, 2, "wwww", 0);
    contest_append(contest, 1, 2, "wwwl", 0);
    g_autoptr(GArray) models = models_of(contest, NULL);
    const Standing *many = standing_at(models, 0), *lone = standing_at(models, 1);
    assert_true(many->bots == 2 && many->deviation > 0 && lone->rating > many->rating);
    assert_int_equal(lone->rank, 2);
}

/* Two models, whose bots' strengths are normal about their own means. */
typedef struct {
    int samples[2], seeds, gap, spreads[2];
    bool repeats; /* all of a pairing's seeds end alike, as between most real bots */
} Population;

static double normal(uint64_t *random) {
    double radius = sqrt(-2 * log(1 - splitmix64_unit(random)));
    return radius * cos(2 * G_PI * splitmix64_unit(random));
}

static void play(Contest *contest, const double *strengths, bool repeats, uint64_t *random) {
    contest_pair_all(contest);
    for (guint i = 0; i < contest->pairings->len; i++) {
        const Pairing *pairing = contest_pairing(contest, i);
        double chance =
            1 / (1 + pow(10, (strengths[pairing->high] - strengths[pairing->low]) / 400));
        char *outcomes = contest_outcomes(contest, pairing);
        for (int slot = 0; slot < contest_slots(contest); slot++)
            outcomes[slot] = (char)(repeats && slot > 0                ? outcomes[0]
                                    : splitmix64_unit(random) < chance ? 'w'
                                                                       : 'l');
    }
}

typedef struct {
    double covered, told_apart;
} Rates;

/* Ratings are relative to the field, so a model's true mean is too. */
static void run_trial(const Population *population, Rates *rates, uint64_t *random) {
    g_autoptr(Contest) contest = contest_of(0, population->seeds);
    double strengths[64], field = 0;
    int count = population->samples[0] + population->samples[1];
    for (int i = 0; i < count; i++) {
        int model = i >= population->samples[0];
        add_entrant(contest, (char[]){(char)('A' + i), '\0'}, model ? "1" : "0");
        strengths[i] = model * population->gap + population->spreads[model] * normal(random);
        field += strengths[i] / count;
    }
    play(contest, strengths, population->repeats, random);
    g_autoptr(GArray) models = models_of(contest, NULL);
    for (guint i = 0; i < 2; i++) {
        const Standing *model = standing_at(models, i);
        double truth = RATING_CENTRE + (*model->who.name - '0') * population->gap - field;
        rates->covered += (model->low <= truth && truth <= model->high) / 2.0;
    }
    rates->told_apart += are_told_apart(models);
}

static Rates simulate(const Population *population) {
    enum { TRIALS = 400 };
    Rates rates = {0};
    uint64_t random = 1;
    for (int trial = 0; trial < TRIALS; trial++)
        run_trial(population, &rates, &random);
    rates = (Rates){rates.covered / TRIALS, rates.told_apart / TRIALS};
    print_message(
        "%d and %d bots, gap %d, spreads %d and %d%s: covered %.1f%%, told apart %.1f%%\n",
        population->samples[0], population->samples[1], population->gap, population->spreads[0],
        population->spreads[1], population->repeats ? ", seeds alike" : "", 100 * rates.covered,
        100 * rates.told_apart);
    return rates;
}

TEST(intervals_cover_the_true_mean_and_one_population_is_not_told_apart) {
    static const Population populations[] = {
        {{2, 2}, 10, 0, {200, 200}},       {{3, 3}, 10, 0, {200, 200}},
        {{5, 5}, 10, 0, {200, 200}},       {{6, 6}, 10, 0, {400, 400}},
        {{6, 6}, 10, 0, {200, 200}, true}, {{6, 6}, 2, 0, {0, 0}},
        {{2, 10}, 10, 0, {200, 200}},      {{15, 15}, 3, 0, {200, 200}},
        {{5, 5}, 10, 300, {200, 200}},     {{5, 5}, 10, 300, {50, 300}},
        {{10, 10}, 10, 300, {200, 200}}};
    for (size_t i = 0; i < G_N_ELEMENTS(populations); i++) {
        Rates rates = simulate(&populations[i]);
        assert_true(rates.covered >= 0.9);
        assert_true(populations[i].gap > 0 || rates.told_apart <= 0.05);
    }
}

TEST(models_that_differ_plainly_are_told_apart) {
    assert_true(simulate(&(Population){{10, 10}, 10, 500, {200, 200}}).told_apart >= 0.9);
}
