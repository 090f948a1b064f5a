#include "game.h"

static Tick under(Rules rules, Fighter a, Action by_a, Fighter b, Action by_b) {
    Tick tick = {.decisions = {{by_a}, {by_b}}};
    tick_resolve(&tick, &rules, &(World){{a, b}});
    return tick;
}

static Tick play(Fighter a, Action by_a, Fighter b, Action by_b) {
    return under(rules_standard(), a, by_a, b, by_b);
}

static Fighter alone(Fighter fighter, Action action) {
    return play(fighter, action, at(90, 90, 0), IDLE).after.fighters[0];
}

static StrikeOutcome outcome(Action attack, double degrees, double distance) {
    Tick tick = play(at(50, 50, degrees), attack, at(50 + distance, 50, 0), IDLE);
    return tick_strike(&tick, 0).outcome;
}

TEST(a_step_up_to_the_speed_is_taken_whole_and_does_not_turn) {
    Fighter after = alone(at(50, 50, 0), MOVE(-3, 4));
    assert_vector(after.position, 47, 54);
    assert_vector(after.facing, 1, 0);
    assert_near(alone(at(50, 50, 0), MOVE(5 + 5e-10, 0)).position.x, 55 + 5e-10);
}

TEST(a_longer_step_is_scaled_down_however_large) {
    assert_vector(alone(at(50, 50, 0), MOVE(6, 8)).position, 53, 54);
    assert_near(alone(at(50, 50, 0), MOVE(5 + 2e-9, 0)).position.x, 55);
    assert_vector(alone(at(50, 50, 0), MOVE(-1.2e308, 1.6e308)).position, 47, 54);
}

TEST(a_vector_shorter_than_the_tolerance_is_zero) {
    assert_true(alone(at(0, 0, 0), MOVE(9e-10, 0)).position.x == 0);
    assert_vector(alone(at(50, 50, 0), ROTATE(0, 9e-10)).facing, 1, 0);
    assert_vector(alone(at(50, 50, 0), ROTATE(0, 2e-9)).facing, 0, 1);
}

TEST(each_coordinate_is_clamped_by_itself) {
    assert_vector(alone(at(1, 50, 0), MOVE(-3, 4)).position, 0, 54);
    assert_vector(alone(at(99, 2, 0), MOVE(3, -4)).position, 100, 0);
}

TEST(a_turn_goes_the_short_way_up_to_the_rate) {
    assert_vector(alone(at(50, 50, 0), ROTATE(3, 4)).facing, 0.6, 0.8);
    assert_vector(alone(at(50, 50, 0), ROTATE(0, -7)).facing, 0, -1);
    assert_vector(alone(at(50, 50, 0), ROTATE(-1, 0.01)).facing, 0, 1);
    assert_vector(alone(at(50, 50, 0), ROTATE(-1, -0.01)).facing, 0, -1);
    Tick slow =
        under(rules_with("turn_rate_degrees", 30), at(50, 50, 0), ROTATE(0, 1), at(0, 0, 0), IDLE);
    assert_vector(slow.after.fighters[0].facing, sqrt(3) / 2, 0.5);
    assert_vector(slow.after.fighters[0].position, 50, 50);
}

TEST(an_about_face_turns_counter_clockwise) {
    assert_vector(alone(at(50, 50, 0), ROTATE(-1, 0)).facing, 0, 1);
    assert_vector(alone(at(50, 50, 180), ROTATE(1, 0)).facing, 0, -1);
}

TEST(move_and_rotate_faces_its_step_unless_told_otherwise) {
    Action action = {.type = ACTION_MOVE_AND_ROTATE, .vector = {0, 2}};
    assert_vector(alone(at(50, 50, 0), action).facing, 0, 1);
    action.has_facing = true;
    action.facing = (Vector){0, -1};
    assert_vector(alone(at(50, 50, 0), action).facing, 0, -1);
    assert_vector(alone(at(50, 50, 0), action).position, 50, 52);
    action.facing = (Vector){0, 0};
    assert_vector(alone(at(50, 50, 0), action).facing, 1, 0);
}

TEST(overlapping_bots_part_about_their_midpoint_so_a_standing_one_is_pushed) {
    Tick tick = play(at(44, 50, 0), MOVE(5, 0), at(50, 50, 0), IDLE);
    assert_true(collides(tick.events));
    assert_vector(tick.after.fighters[0].position, 47.5, 50);
    assert_vector(tick.after.fighters[1].position, 51.5, 50);
}

TEST(bots_that_just_touch_do_not_collide) {
    assert_false(collides(play(at(46 + 5e-10, 50, 0), IDLE, at(50, 50, 0), IDLE).events));
    assert_true(collides(play(at(46 + 2e-9, 50, 0), IDLE, at(50, 50, 0), IDLE).events));
}

TEST(bots_that_coincide_part_along_the_line_of_before) {
    Tick tick = play(at(47, 46, 0), MOVE(3, 4), at(53, 54, 0), MOVE(-3, -4));
    assert_vector(tick.after.fighters[0].position, 48.8, 48.4);
    assert_vector(tick.after.fighters[1].position, 51.2, 51.6);
}

TEST(a_pair_at_a_wall_is_shifted_by_the_least_amount) {
    Tick tick = play(at(0, 50, 0), IDLE, at(6, 50, 0), MOVE(-5, 0));
    assert_vector(tick.after.fighters[0].position, 0, 50);
    assert_vector(tick.after.fighters[1].position, 4, 50);
}

TEST(paths_are_not_swept) {
    Tick tick = play(at(48, 50, 0), MOVE(5, 0), at(52, 50, 0), MOVE(-5, 0));
    assert_false(collides(tick.events));
    assert_vector(tick.after.fighters[0].position, 53, 50);
}

TEST(radius_zero_turns_collisions_off_and_zero_distance_always_lands) {
    Tick tick =
        under(rules_with("bot_radius", 0), at(50, 50, 180), SWING, at(55, 50, 0), MOVE(-5, 0));
    assert_false(collides(tick.events));
    assert_near(tick.after.fighters[1].hp, 90);
}

TEST(attacks_land_up_to_their_range) {
    assert_int_equal(outcome(SWING, 0, 5 + 5e-10), STRIKE_HIT);
    assert_int_equal(outcome(SWING, 0, 5 + 2e-9), STRIKE_RANGE);
    assert_int_equal(outcome(SHOOT, 0, 30 + 5e-10), STRIKE_HIT);
    assert_int_equal(outcome(SHOOT, 0, 30 + 2e-9), STRIKE_RANGE);
}

TEST(attacks_land_up_to_the_edge_of_the_cone) {
    assert_int_equal(outcome(SWING, 22.5, 5), STRIKE_HIT);
    assert_int_equal(outcome(SHOOT, -22.5, 20), STRIKE_HIT);
    assert_int_equal(outcome(SWING, 22.501, 5), STRIKE_AIM);
    assert_int_equal(outcome(SHOOT, -22.501, 20), STRIKE_AIM);
    assert_near(under(rules_with("cone_degrees", 180), at(50, 50, 180), SWING, at(55, 50, 0), IDLE)
                    .after.fighters[1]
                    .hp,
                90);
}

TEST(strikes_are_judged_after_the_moves) {
    assert_near(play(at(50, 50, 0), SWING, at(60, 50, 0), MOVE(-5, 0)).after.fighters[1].hp, 90);
    assert_near(play(at(50, 50, 0), SWING, at(54, 50, 0), MOVE(0, 2)).after.fighters[1].hp, 100);
}

TEST(only_a_shot_that_lands_costs_a_use_and_starts_the_cooldown) {
    Tick hit = play(at(50, 50, 0), SHOOT, at(70, 50, 0), IDLE);
    assert_near(hit.after.fighters[1].hp, 85);
    assert_true(hit.after.fighters[0].uses == 4 && hit.after.fighters[0].cooldown == 10);
    Fighter far = play(at(10, 50, 0), SHOOT, at(70, 50, 0), IDLE).after.fighters[0];
    Fighter wide = play(at(50, 50, 90), SHOOT, at(70, 50, 0), IDLE).after.fighters[0];
    assert_true(far.uses == 5 && far.cooldown == 0 && wide.uses == 5 && wide.cooldown == 0);
}

TEST(a_shot_lands_every_eleven_ticks_five_times) {
    Fighter a = at(50, 50, 0), b = at(70, 50, 0);
    for (int i = 0; i < 70; i++) {
        Tick tick = play(a, SHOOT, b, IDLE);
        assert_int_equal(tick_strike(&tick, 0).outcome, i > 44   ? STRIKE_NO_AMMUNITION
                                                        : i % 11 ? STRIKE_COOLDOWN
                                                                 : STRIKE_HIT);
        a = tick.after.fighters[0];
        b = tick.after.fighters[1];
    }
    assert_near(b.hp, 25);
    assert_int_equal(a.cooldown, 0);
}

TEST(defending_works_only_with_the_attacker_straight_behind) {
    Fighter attacker = at(50, 50, 0);
    assert_near(play(attacker, SHOOT, at(55, 50, 0), DEFEND).after.fighters[1].hp, 92.5);
    assert_near(play(attacker, SWING, at(55, 50, 22.5), DEFEND).after.fighters[1].hp, 95);
    assert_near(play(attacker, SWING, at(55, 50, 22.501), DEFEND).after.fighters[1].hp, 90);
    assert_near(play(attacker, SWING, at(55, 50, 180), DEFEND).after.fighters[1].hp, 90);
    assert_near(play(attacker, SWING, at(55, 50, 0), IDLE).after.fighters[1].hp, 90);
    assert_int_equal(play(attacker, SHOOT, at(55, 50, 0), DEFEND).after.fighters[0].uses, 4);
}

TEST(hp_stops_at_zero) {
    Fighter weak = at(55, 50, 0);
    weak.hp = 2.5;
    assert_true(play(at(50, 50, 0), SWING, weak, IDLE).after.fighters[1].hp == 0);
}

TEST(a_parry_stops_a_shot_from_the_front_and_spends_it) {
    Rules rules = rules_with("parry", 1);
    Tick tick = under(rules, at(50, 50, 0), SHOOT, at(54, 50, 180), DEFEND);
    assert_int_equal(tick_strike(&tick, 0).outcome, STRIKE_PARRIED);
    assert_true(tick.after.fighters[1].hp == 100 && tick.after.fighters[0].cooldown == 10 &&
                tick.after.fighters[0].uses == 4);
    assert_near(under(rules, at(50, 50, 0), SWING, at(54, 50, 180), DEFEND).after.fighters[1].hp,
                90);
    assert_near(under(rules, at(50, 50, 0), SHOOT, at(54, 50, 90), DEFEND).after.fighters[1].hp,
                85);
    assert_near(play(at(50, 50, 0), SHOOT, at(54, 50, 180), DEFEND).after.fighters[1].hp, 85);
}

TEST(only_a_bot_that_is_alone_on_the_hill_drains_the_other) {
    Rules rules = rules_with("hill_radius", 8);
    const double places[] = {58, 58.001}, left[] = {100, 99};
    for (int i = 0; i < 2; i++) {
        Tick tick = {0};
        tick_resolve(&tick, &rules,
                     &(World){{at(50, 50, 0), at(places[i], 50, 0)}, {{50, 50}, 1}, {20, 30}});
        assert_true(tick.after.fighters[0].hp == 100 && tick.after.fighters[1].hp == left[i]);
        assert_vector(tick.after.hill.centre, 20, 30);
        assert_true(tick.after.hill.ticks_left == 30 &&
                    vector_distance(tick.after.next_hill, (Vector){20, 30}) >= 30);
    }
}

TEST(the_first_hill_is_in_the_arena_and_as_far_from_each_bot) {
    Rules rules = rules_with("hill_radius", 8);
    for (int seed = 0; seed < 5000; seed++) {
        World world = start_from_seed(&rules, seed);
        Vector hill = world.hill.centre;
        assert_near(vector_distance(hill, world.fighters[0].position),
                    vector_distance(hill, world.fighters[1].position));
        assert_true(fmin(hill.x, hill.y) >= 0 && fmax(hill.x, hill.y) <= 100);
    }
}

TEST(a_state_of_revision_1_holds_nothing_of_revision_2) {
    Rules rules = rules_standard();
    World world = {{at(1, 1, 0), {.cooldown = 7}}, .last_actions = {ACTION_DEFEND, ACTION_DEFEND}};
    State shown = state_of(&rules, &world, 0, 0);
    assert_true(shown.opponent_cooldown == 0 && shown.opponent_last_action == ACTION_IDLE);
}
