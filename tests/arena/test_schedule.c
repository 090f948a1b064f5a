#include "contest/schedule.h"
#include "contests.h"
#include "homes.h"
#include "ledger/sources.h"

/* A round robin on seeds 0 and 1 among bots with one letter each for a name. */
static Contest *round_robin(Ledger *ledger, const char *letters) {
    for (const char *letter = letters; *letter; letter++) {
        char name[] = {*letter, '\0'};
        g_autoptr(Bot) bot = bot_of(name, name);
        submitted_bot_free(submit(ledger, bot, "owner"));
    }
    g_auto(Season) season = season_of(2);
    ledger_begin(ledger);
    season.rule_set = ledger_store_rules(ledger, &season.rules);
    assert_true(ledger_commit(ledger, NULL));
    Contest *contest = contest_new(ledger, &season, ledger_list_entrants(ledger));
    contest_pair_all(contest);
    return contest;
}

/* Each match that is still to play, as side A, side B and the seed. */
static void assert_plan(Contest *contest, int slots, const char *expected) {
    g_auto(Schedule) schedule = schedule_begin(contest, slots);
    g_autoptr(GString) order = g_string_new(NULL);
    assert_true(schedule_plan(&schedule, NULL, NULL));
    for (MatchPlan plan = {0}; schedule_take(&schedule, &plan);)
        g_string_append_printf(order, "%s%s%d ", plan.bots[0]->name, plan.bots[1]->name,
                               (int)plan.seed);
    g_strdelimit(contest->outcomes->str, "*", '.'); /* they were taken, and never played */
    assert_int_equal(schedule.count, order->len / 4);
    assert_string_equal(g_strchomp(order->str), expected);
}

static void record_earlier(Ledger *ledger, const char *sides_and_seed, const Rules *rules,
                           Winner winner) {
    char names[SIDES][2] = {{sides_and_seed[0]}, {sides_and_seed[1]}};
    g_autoptr(Bot) a = bot_of(names[0], names[0]);
    g_autoptr(Bot) b = bot_of(names[1], names[1]);
    g_autofree char *id = ledger_new_id(12);
    record(ledger, played((MatchPlan){{a, b}, rules, sides_and_seed[2] - '0'}, winner, id),
           KIND_EVENT);
}

HOME_TEST(each_seed_is_played_from_both_sides) {
    g_autoptr(Contest) contest = round_robin(*state, "ab");
    assert_plan(contest, 4, "ab0 ba0 ab1 ba1");
}

HOME_TEST(a_short_schedule_takes_the_first_matches_of_every_pairing) {
    g_autoptr(Contest) contest = round_robin(*state, "abc");
    assert_plan(contest, 2, "ab0 ba0 ac0 ca0 bc0 cb0");
}

/* Lanes take turns until nothing is left. Gives what each one played, as the bots' letters. */
static void assert_turns(Contest *contest, int lanes, const char *const *expected) {
    g_auto(Schedule) schedule = schedule_begin(contest, 2);
    assert_true(schedule_plan(&schedule, NULL, NULL));
    MatchPlan last[2] = {0};
    char played[2][64] = {0};
    for (int lane = 0; schedule_take(&schedule, &last[lane]); lane = (lane + 1) % lanes)
        for (int side = 0; side < SIDES; side++)
            g_strlcat(played[lane], last[lane].bots[side]->name, sizeof played[lane]);
    for (int lane = 0; lane < lanes; lane++)
        assert_string_equal(played[lane], expected[lane]);
}

HOME_TEST(a_lane_keeps_a_bot_from_one_pairing_to_the_next) {
    g_autoptr(Contest) contest = round_robin(*state, "abcd");
    assert_turns(contest, 2,
                 (const char *[]){"abba"
                                  "adda"
                                  "bddb",
                                  "acca"
                                  "bccb"
                                  "cddc"});
}

HOME_TEST(lanes_share_the_last_pairing) {
    g_autoptr(Contest) contest = round_robin(*state, "abc");
    assert_turns(contest, 2,
                 (const char *[]){"abba"
                                  "bc",
                                  "acca"
                                  "cb"});
}

HOME_TEST(a_slow_bot_plays_last) {
    g_autoptr(Contest) contest = round_robin(*state, "abc");
    contest_entrant(contest, 0)->tier = SLOWEST_TIER;
    assert_plan(contest, 1, "bc0 ab0 ac0");
    g_auto(Schedule) schedule = schedule_begin(contest, 4);
    assert_true(schedule_plan(&schedule, NULL, NULL));
    assert_int_equal(schedule_left(&schedule, 0), 4);
    assert_int_equal(schedule_left(&schedule, SLOWEST_TIER), 12);
}

HOME_TEST(the_oldest_recorded_match_counts_and_only_once) {
    g_autoptr(Contest) contest = round_robin(*state, "ab");
    record_earlier(*state, "ba1", &contest->rules, WINNER_A);
    record_earlier(*state, "ba1", &contest->rules, WINNER_B);
    for (int run = 0; run < 2; run++) {
        assert_plan(contest, 4, "ab0 ba0 ab1");
        assert_memory_equal(contest_outcomes(contest, contest_pairing(contest, 0)), "...l", 4);
        assert_int_equal(contest_pairing(contest, 0)->margin, -30000);
    }
}

HOME_TEST(a_match_on_another_seed_or_under_other_rules_does_not_count) {
    g_autoptr(Contest) contest = round_robin(*state, "ab");
    Rules other = contest->rules;
    assert_true(rules_set(&other, rule_find("max_ticks"), 7));
    record_earlier(*state, "ab0", &other, WINNER_A);
    record_earlier(*state, "ab2", &contest->rules, WINNER_A);
    assert_plan(contest, 4, "ab0 ba0 ab1 ba1");
}
