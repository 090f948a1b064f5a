/* Ratings on a scale, from simulated matches. */
#include "coach/scale.h"

#include "core/list.h"
#include "engine/start.h"
#include "testing.h"

#include <math.h>

enum { STEPS = 12, TRIALS = 2000 };

static Scale even_scale(void) {
    Scale scale = {.name = strdup("even")};
    for (int i = 0; i < STEPS; i++)
        scale_add_step(&scale, "step", "", 600 + 160 * i);
    return scale;
}

/* A style makes a bot up to `quirk` points better or worse against each opponent. Its true rating
 * is the one that endless matches would give. */
static void assert_intervals_hold(double strength, double quirk, uint64_t *random) {
    Scale scale = even_scale();
    int held = 0;
    double width = 0;
    for (int trial = 0; trial < TRIALS; trial++) {
        Record records[STEPS] = {0};
        double share = 0;
        for (int i = 0; i < STEPS; i++) {
            double gap =
                scale.steps[i].rating - strength + quirk * (2 * splitmix64_unit(random) - 1);
            double chance = 1 / (1 + pow(10, gap / 400));
            share += chance / STEPS;
            for (int match = 0; match < RATE_SEEDS * SIDES; match++)
                ++*(splitmix64_unit(random) < chance ? &records[i].wins : &records[i].losses);
        }
        Estimate estimate = scale_estimate(&scale, records);
        double truth = scale_rating_of(&scale, share);
        held += estimate.low <= truth && truth <= estimate.high;
        width += (estimate.high - estimate.low) / TRIALS;
    }
    print_message("strength %.0f, quirk %.0f: held %.1f%%, width %.0f\n", strength, quirk,
                  100.0 * held / TRIALS, width);
    assert_in_range(held, 0.94 * TRIALS, TRIALS); /* 95%, less the noise of this many trials */
    assert_in_range(width, 150, 260);
    scale_clear(&scale);
}

TEST(the_interval_holds_95_times_in_100) {
    uint64_t random = 1;
    for (int strength = 700; strength <= 2300; strength += 400)
        for (int quirk = 0; quirk <= 400; quirk += 400)
            assert_intervals_hold(strength, quirk, &random);
}

TEST(a_rating_past_either_end_says_so) {
    Scale scale = even_scale();
    Record lost[STEPS], won[STEPS];
    for (int i = 0; i < STEPS; i++) {
        lost[i] = (Record){.losses = 4};
        won[i] = (Record){.wins = 4};
    }
    assert_string_equal(scale_beyond(&scale, scale_estimate(&scale, lost).rating), "below");
    assert_string_equal(scale_beyond(&scale, scale_estimate(&scale, won).rating), "above");
    assert_true(scale_estimate(&scale, won).low < scale_estimate(&scale, won).rating);
    assert_int_equal(scale_next_step(&scale, lost), 0);
    assert_int_equal(scale_next_step(&scale, won), NO_STEP);
    scale_clear(&scale);
}

TEST(no_forfeit_scores_above_the_worst_loss) {
    Rules rules = rules_standard();
    Result routed = {.winner = WINNER_B, .reason = REASON_KNOCKOUT, .hp = {0, 100}};
    Result close = {.winner = WINNER_B, .reason = REASON_KNOCKOUT, .hp = {0, 5}};
    Result gave_up = {.winner = WINNER_B, .reason = REASON_FORFEIT, .hp = {100, 1}};
    assert_true(match_reward(&rules, &gave_up, 0) < match_reward(&rules, &routed, 0));
    assert_true(match_reward(&rules, &routed, 0) < match_reward(&rules, &close, 0));
}
