/* Which matches a try chooses, with made-up thinking times in place of bots. */
#include "coach/try.h"

#include "testing.h"

enum { OPPONENTS = 5, EACH = TRY_EXAMPLE_SEEDS * SIDES, MOST_LANES = 8 };

static Try *planned(double seconds_a_match) {
    Rules rules = rules_standard();
    Try *try = try_new(&rules, "def decide(state, memory): pass", true);
    CheckReport *report = calloc(1, sizeof *report);
    report->loads = true;
    report->mean_call_us = (int64_t)(1e6 * seconds_a_match / rules.max_ticks);
    assert_true(try_take_check(try, report));
    char **names = NULL;
    for (int i = 0; i < OPPONENTS; i++)
        arrput(names, text_format("opponent %d", i));
    assert_int_equal(try_plan(try, "mine", names, true), OPPONENTS * EACH);
    return try;
}

static void end_match(Try *try, int index, double seconds) {
    Replay *replay = replay_begin(&try->rules, 0);
    int64_t own_us[SIDES] = {0};
    own_us[index % SIDES] = (int64_t)(1e6 * seconds);
    for (int side = 0; side < SIDES; side++)
        replay_set_bot(replay, side, (Contestant){.name = "bot", .llm = "", .source_hash = ""});
    replay->result.winner = (Winner)(index % SIDES);
    try_score(try, index, &replay, own_us);
    if (replay)
        replay_free(replay);
}

/* Returns a bit for each match that was played. */
static unsigned play_on_lanes(Try *try, int lanes, double seconds) {
    int running[MOST_LANES];
    unsigned played = 0;
    for (int lane = 0; lane < lanes; lane++)
        running[lane] = TRY_NONE;
    for (unsigned before = ~0U; played != before;) {
        before = played;
        for (int lane = 0; lane < lanes; lane++)
            running[lane] = try_next(try, running[lane]);
        for (int lane = 0; lane < lanes; lane++) {
            if (running[lane] == TRY_NONE)
                continue;
            assert_false(played & 1U << running[lane]);
            played |= 1U << running[lane];
            end_match(try, running[lane], seconds);
        }
    }
    return played;
}

TEST(a_lane_stays_with_the_opponent_of_a_quick_bot) {
    Try *try = planned(0.01);
    for (int expected = 0, index = TRY_NONE; expected < OPPONENTS * EACH; expected++) {
        assert_int_equal(index = try_next(try, index), expected);
        end_match(try, index, 0.01);
    }
    assert_int_equal(try_next(try, TRY_NONE), TRY_NONE);
    try_finish(try);
    assert_null(try->notice);
    try_free(try);
}

TEST(a_slow_bot_meets_every_opponent_before_any_twice) {
    Try *try = planned(1.5);
    unsigned firsts = 0;
    for (int opponent = 0; opponent < OPPONENTS; opponent++)
        firsts |= 1U << opponent * EACH;
    assert_int_equal(play_on_lanes(try, 1, 1.5), firsts | 1U << 1);
    try_finish(try);
    assert_non_null(strstr(try->notice, "The bot is slow, so the bot played 6 of the 20"));
    assert_non_null(strstr(try->report, try->notice));
    try_free(try);
}

TEST(the_matches_do_not_depend_on_the_number_of_lanes) {
    static const double seconds[] = {0.001, 0.39, 0.41, 0.7, 1.5, 3, 9};
    for (size_t i = 0; i < sizeof seconds / sizeof *seconds; i++) {
        unsigned alone = 0;
        for (int lanes = 1; lanes <= MOST_LANES; lanes++) {
            Try *try = planned(seconds[i]);
            unsigned played = play_on_lanes(try, lanes, seconds[i]);
            alone = lanes == 1 ? played : alone;
            assert_int_equal(played, alone);
            try_free(try);
        }
    }
}

TEST(a_bot_is_charged_for_its_thinking_and_not_for_the_estimate) {
    Try *try = planned(60);
    assert_int_equal(play_on_lanes(try, 2, 0.1), (1U << OPPONENTS * EACH) - 1);
    try_free(try);
}

TEST(a_match_from_before_a_restart_is_not_played_again) {
    Try *try = planned(0.01);
    end_match(try, 1, 0);
    assert_int_equal(play_on_lanes(try, 1, 0.01), (1U << OPPONENTS * EACH) - 1 - (1U << 1));
    try_free(try);
}

TEST(an_answer_without_code_gives_a_finding_and_a_report) {
    Rules rules = rules_standard();
    Try *try = try_new(&rules, "Sorry, I cannot.", false);
    try_finish(try);
    OWNED char *findings = findings_to_json(try->findings);
    assert_non_null(strstr(findings, "\"level\":\"error\""));
    assert_non_null(strstr(findings, "\"line\":null"));
    assert_non_null(strstr(try->report, try->findings[0].message));
    try_free(try);
}
