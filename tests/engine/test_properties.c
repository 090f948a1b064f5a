/* Random bots under random rules. Small arenas make walls, corners and collisions common. */
#include "game.h"

#include <string.h>

enum { MATCHES = 1500 };

static double between(uint64_t *random, double least, double most) {
    return least + (most - least) * splitmix64_unit(random);
}

static Vector vector_between(uint64_t *random, double least, double most) {
    double x = between(random, least, most);
    return (Vector){x, between(random, least, most)};
}

static Rules random_rules(uint64_t *random) {
    Rules rules = rules_with("max_ticks", 120);
    rules_set(&rules, rule_find("arena_size"), between(random, 12, 60));
    rules_set(&rules, rule_find("bot_radius"), between(random, 0, 2.4));
    rules_set(&rules, rule_find("turn_rate_degrees"), between(random, 0, 200));
    rules_set(&rules, rule_find("cone_degrees"), between(random, 0, 180));
    rules_set(&rules, rule_find("defend_multiplier"), between(random, 0, 1));
    return rules;
}

static Vector random_vector(uint64_t *random, State view) {
    switch (splitmix64(random) % 5) {
    case 0:
        return vector_subtract(view.opponent_position, view.own_position);
    case 1:
        return vector_scale(view.own_facing, -1);
    case 2:
        return vector_scale(vector_between(random, -1, 1), 1.7e308);
    default:
        return vector_between(random, -7, 6);
    }
}

static Decision random_decision(uint64_t *random, State view) {
    Decision decision = {.action.type = splitmix64(random) % ACTION_TYPE_COUNT};
    decision.conduct = splitmix64(random) % 8 == 0 ? CONDUCT_FAULT : CONDUCT_GOOD;
    if (action_has_vector(decision.action.type))
        decision.action.vector = random_vector(random, view);
    return decision;
}

static Decision strafing_decision(uint64_t *random, State view) {
    Decision decision = random_decision(random, view);
    decision.action.has_facing =
        decision.action.type == ACTION_MOVE_AND_ROTATE && splitmix64(random) % 2;
    if (decision.action.has_facing)
        decision.action.facing = random_vector(random, view);
    return decision;
}

static Tick step_at_random(Match *match, uint64_t *random) {
    Decision a = random_decision(random, match_state(match, 0)),
             b = random_decision(random, match_state(match, 1));
    return match_step(match, (Decision[]){a, b});
}

TEST(swapping_the_sides_swaps_every_frame_and_the_result) {
    for (uint64_t seed = 0, random = 1; seed < MATCHES; seed++) {
        Rules rules = random_rules(&random);
        World start = start_from_seed(&rules, (int64_t)seed);
        Match match = match_begin(&rules, &start),
              swapped = match_begin(&rules, &(World){{start.fighters[1], start.fighters[0]}});
        while (!match.over) {
            Tick tick = step_at_random(&match, &random);
            Tick mirror = match_step(&swapped, (Decision[]){tick.decisions[1], tick.decisions[0]});
            assert_true(fighter_equal(&tick.after.fighters[0], &mirror.after.fighters[1]) &&
                        fighter_equal(&tick.after.fighters[1], &mirror.after.fighters[0]));
            assert_int_equal(match.over, swapped.over);
        }
        assert_int_equal(swapped.result.reason, match.result.reason);
        assert_int_equal(swapped.result.winner, match.result.winner == WINNER_DRAW
                                                    ? WINNER_DRAW
                                                    : 1 - match.result.winner);
    }
}

static void check_fighter(const Rules *rules, const Fighter *before, const Fighter *after) {
    assert_true(fmin(after->position.x, after->position.y) >= 0 &&
                fmax(after->position.x, after->position.y) <= rules->arena_size);
    assert_true(after->hp >= 0 && after->hp <= before->hp && after->uses >= 0 &&
                after->cooldown >= 0);
    assert_near(vector_length(after->facing), 1);
}

TEST(bots_stay_in_the_arena_and_apart_and_hp_never_rises) {
    int collisions = 0;
    for (uint64_t seed = 0, random = 2; seed < MATCHES; seed++) {
        Rules rules = random_rules(&random);
        World start = start_from_seed(&rules, (int64_t)seed);
        for (Match match = match_begin(&rules, &start); !match.over;) {
            Match before = match;
            Tick tick = step_at_random(&match, &random);
            for (int side = 0; side < SIDES; side++)
                check_fighter(&rules, &before.world.fighters[side], &tick.after.fighters[side]);
            assert_true(
                vector_distance(tick.after.fighters[0].position, tick.after.fighters[1].position) >=
                2 * rules.bot_radius - 2e-9);
            collisions += collides(tick.events);
        }
    }
    assert_true(collisions > MATCHES);
}

/* FNV-1a, a number at a time. */
static void mix(uint64_t *hash, double number) {
    uint64_t bits;
    memcpy(&bits, &number, sizeof bits);
    for (int shift = 0; shift < 64; shift += 8)
        *hash = (*hash ^ (bits >> shift & 0xff)) * UINT64_C(0x100000001b3);
}

static void mix_tick(uint64_t *hash, const Tick *tick) {
    mix(hash, collides(tick->events));
    for (int side = 0; side < SIDES; side++) {
        for (const Field *field = FIGHTER_LAYOUT.fields; field_is_in(field, 1); field++)
            mix(hash, field_get(field, &tick->after.fighters[side]));
        mix(hash, tick_strike(tick, side).outcome);
        mix(hash, tick_strike(tick, side).damage);
    }
}

/* Libraries round sines differently, so the angles are cut to a precision at which they agree. */
static Angles coarse(Angles angles) {
    return (Angles){round(angles.cone_cos * 1e6) / 1e6, round(angles.turn_cos * 1e6) / 1e6,
                    round(angles.turn_sin * 1e6) / 1e6};
}

static uint64_t hash_of_matches(int revision) {
    uint64_t hash = UINT64_C(0xcbf29ce484222325), random = 5;
    for (int seed = 0; seed < 2 * MATCHES; seed++) {
        Rules rules = seed % 3 ? random_rules(&random) : rules_standard();
        if (revision == 2 && seed % 4 == 0)
            rules_named("hill", &rules);
        else if (revision == 2)
            rules_set(&rules, rule_find(seed % 2 ? "parry" : "hill_radius"), seed % 2 ? 1 : 20);
        rules.angles = coarse(rules.angles);
        World start = start_from_seed(&rules, seed);
        Match match = match_begin(&rules, &start);
        while (!match.over) {
            Decision decisions[SIDES];
            for (int side = 0; side < SIDES; side++)
                decisions[side] = strafing_decision(&random, match_state(&match, side));
            Tick tick = match_step(&match, decisions);
            mix_tick(&hash, &tick);
            for (const Field *field = WORLD_LAYOUT.fields; field_is_in(field, revision); field++)
                mix(&hash, field_get(field, &tick.after));
        }
        mix(&hash, match.result.winner);
        mix(&hash, match.result.reason);
    }
    return hash;
}

/* If this fails, stored replays no longer verify. Put the change behind a new revision. */
TEST(each_revision_gives_the_bits_that_it_was_released_with) {
    assert_int_equal(hash_of_matches(1), UINT64_C(0xb814cc2d70a742b7));
    assert_int_equal(hash_of_matches(2), UINT64_C(0x65c46b8755bb9911));
}
