#include "game.h"

static const Decision FAULT = {.action.type = ACTION_ATTACK_MELEE, .conduct = CONDUCT_FAULT};

static Match face_to_face(const Rules *rules) {
    return match_begin(rules, &(World){{at(50, 50, 0), at(55, 50, 180)}});
}

static Result repeat(Rules rules, Decision a, Decision b) {
    Match match = face_to_face(&rules);
    while (!match.over)
        match_step(&match, (Decision[]){a, b});
    return match.result;
}

#define assert_result(result, by, why, after)                                                      \
    assert_true((result).winner == (by) && (result).reason == (why) && (result).ticks == (after))

TEST(ten_swings_knock_out_and_both_at_once_is_a_draw) {
    Result won = repeat(rules_standard(), (Decision){IDLE}, (Decision){SWING});
    assert_result(won, WINNER_B, REASON_KNOCKOUT, 10);
    Result drawn = repeat(rules_standard(), (Decision){SWING}, (Decision){SWING});
    assert_result(drawn, WINNER_DRAW, REASON_KNOCKOUT, 10);
}

TEST(at_the_tick_limit_higher_hp_wins_and_equal_is_a_draw) {
    Result won = repeat(rules_with("max_ticks", 9), (Decision){SWING}, (Decision){IDLE});
    assert_result(won, WINNER_A, REASON_TICK_LIMIT, 9);
    Result drawn = repeat(rules_standard(), (Decision){IDLE}, (Decision){IDLE});
    assert_result(drawn, WINNER_DRAW, REASON_TICK_LIMIT, 500);
    Result last = repeat(rules_with("max_ticks", 10), (Decision){SWING}, (Decision){IDLE});
    assert_result(last, WINNER_A, REASON_KNOCKOUT, 10);
}

TEST(fractional_blows_leave_no_crumb_of_hp) {
    Result result = repeat(rules_with("melee_damage", 0.4), (Decision){SWING}, (Decision){IDLE});
    assert_result(result, WINNER_A, REASON_KNOCKOUT, 250);
}

TEST(a_faulting_bot_idles_and_the_fifth_fault_ends_the_match_before_the_strike) {
    Result result = repeat(rules_standard(), FAULT, (Decision){SWING});
    assert_result(result, WINNER_B, REASON_FORFEIT, 5);
    assert_true(result.hp[0] == 60 && result.hp[1] == 100 && result.faults[0] == 5);
    Result both = repeat(rules_standard(), FAULT, FAULT);
    assert_result(both, WINNER_DRAW, REASON_FORFEIT, 5);
}

TEST(a_good_tick_resets_the_faults_in_a_row) {
    Rules rules = rules_standard();
    Match match = face_to_face(&rules);
    for (int tick = 0; !match.over; tick++)
        match_step(&match, (Decision[]){tick % 5 == 4 ? (Decision){IDLE} : FAULT, {IDLE}});
    assert_result(match.result, WINNER_DRAW, REASON_TICK_LIMIT, 500);
    assert_int_equal(match.result.faults[0], 400);
}

TEST(a_fatal_fault_forfeits_at_once_and_a_failed_load_at_zero_ticks) {
    Result result =
        repeat(rules_standard(), (Decision){IDLE}, (Decision){.conduct = CONDUCT_FATAL});
    assert_result(result, WINNER_A, REASON_FORFEIT, 1);
    Rules rules = rules_standard();
    Match match = face_to_face(&rules);
    match_forfeit_unloaded(&match, (bool[]){true, false});
    assert_true(match.over);
    assert_result(match.result, WINNER_B, REASON_FORFEIT, 0);
}

TEST(each_bot_sees_itself_as_own_before_the_tick) {
    Rules rules = rules_standard();
    Match match = face_to_face(&rules);
    assert_int_equal(match_state(&match, 0).tick, 0);
    match_step(&match, (Decision[]){{IDLE}, {SHOOT}});
    State view = match_state(&match, 1);
    assert_true(view.tick == 1 && view.cooldown == 10 && view.uses == 4 && view.own_hp == 100 &&
                view.opponent_hp == 85);
    assert_true(view.own_position.x == 55 && view.opponent_position.x == 50 &&
                view.own_facing.x == -1 && view.opponent_facing.x == 1);
}

TEST(seed_zero_is_the_classic_start_and_scales) {
    Rules rules = rules_with("arena_size", 200);
    World start = start_from_seed(&rules, 0);
    assert_true(fighter_equal(&start.fighters[0], &(Fighter){{20, 100}, {1, 0}, 100, 0, 5}));
    assert_true(fighter_equal(&start.fighters[1], &(Fighter){{180, 100}, {-1, 0}, 100, 0, 5}));
}

TEST(other_seeds_start_apart_within_the_margins_facing_each_other) {
    Rules rules = rules_standard();
    for (int64_t seed = 1; seed <= 2000; seed++) {
        World start = start_from_seed(&rules, seed % 2 ? seed : SEED_MAX + 2 - seed);
        double gap = vector_distance(start.fighters[0].position, start.fighters[1].position);
        assert_true(gap >= 40);
        for (int side = 0; side < SIDES; side++) {
            Vector place = start.fighters[side].position,
                   reached = vector_add(place, vector_scale(start.fighters[side].facing, gap));
            assert_true(fmin(place.x, place.y) >= 10 && fmax(place.x, place.y) <= 90);
            assert_vector(reached, start.fighters[1 - side].position.x,
                          start.fighters[1 - side].position.y);
        }
    }
}

TEST(rules_refuse_values_that_make_no_sense) {
    Rules rules = rules_standard();
    assert_false(rules_set(&rules, rule_find("max_ticks"), 100001));
    assert_false(rules_set(&rules, rule_find("max_ticks"), 1.5));
    assert_false(rules_set(&rules, rule_find("cone_degrees"), 181));
    assert_false(rules_set(&rules, rule_find("move_speed"), NAN));
    assert_true(rules_set(&rules, rule_find("max_ticks"), 100000));
    assert_null(rule_find("gravity"));
}
