
#include "film/film.h"
#include "film/misses.h"
#include "replay/story.h"

#include "planned.h"
#include "testing.h"

static Action at_random(const Match *match, int side, uint64_t *random) {
    double roll = splitmix64_unit(random);
    if (roll < 0.3)
        return approach(match, side);
    Vector step = {splitmix64_unit(random) * 20 - 10, splitmix64_unit(random) * 20 - 10};
    return roll < 0.8 ? (Action){ACTION_MOVE, .vector = step}
                      : (Action){roll < 0.9 ? ACTION_ATTACK_MELEE : ACTION_ATTACK_RANGED};
}

/* B stands still. A walks up to it, fires all that it has, and then swings. */
static Action bully(const Match *match, int side, uint64_t *random) {
    const Fighter *own = &match->world.fighters[0];
    if (side == 1)
        return (Action){ACTION_IDLE};
    if (vector_distance(own->position, match->world.fighters[1].position) > 5)
        return approach(match, 0);
    return (Action){own->uses == 0       ? ACTION_ATTACK_MELEE
                    : own->cooldown == 0 ? ACTION_ATTACK_RANGED
                                         : ACTION_IDLE};
}

static Action one_miss(const Match *match, int side, uint64_t *random) {
    return (Action){side == 0 && match->result.ticks == 250 ? ACTION_ATTACK_MELEE : ACTION_IDLE};
}

TEST(the_camera_holds_both_bots_and_playback_reaches_the_end) {
    for (int seed = 0; seed < 60; seed++) {
        Rules rules = rules_standard();
        rules_named(seed % 2 ? "brawl" : "standard", &rules);
        g_autoptr(Replay) replay = play(at_random, &rules, seed);
        g_autoptr(Film) film = film_new(replay);
        for (int position = 0; position <= film->length; position++)
            for (int side = 0; side < SIDES; side++) {
                Framing framing = film_framing(film, position);
                Vector off =
                    vector_subtract(replay_before(replay, position)[side].position, framing.centre);
                assert_true(fmax(fabs(off.x), fabs(off.y)) + rules.bot_radius <= framing.span / 2);
            }
        double position = 0;
        for (int beat = 0; beat < film->length + 20; beat++)
            position = film_advance(film, position, 1);
        assert_true(position == film->end);
    }
}

TEST(a_lull_is_hurried_but_not_the_miss_in_it) {
    Rules rules = rules_standard();
    g_autoptr(Replay) replay = play(one_miss, &rules, 0);
    g_autoptr(Film) film = film_new(replay);
    assert_true(film_speed(film, 100) > 5 && film_speed(film, 400) > 5);
    assert_true(film_speed(film, 249) == 1 && film_speed(film, 251) == 1 && film->eventful[250]);
    assert_int_equal(film->end, 500);
    assert_string_equal(film_remark(film, 450)->text, "The last 50 ticks");
}

TEST(a_knockout_is_told_as_it_happens_and_its_last_blow_is_slowed) {
    Rules rules = rules_standard();
    g_autoptr(Replay) replay = play(bully, &rules, 0);
    g_autoptr(Film) film = film_new(replay);
    g_autoptr(GString) told = g_string_new(NULL);
    for (int i = 0; i < arrlen(film->remarks); i++) {
        const Remark *remark = &film->remarks[i];
        g_string_append_printf(told, "%d: %s\n", remark->from - 1, remark->text);
    }
    assert_string_equal(told->str, "15: First blood to ann\n59: ann fires its last shot\n"
                                   "62: bob is down!\n");
    assert_null(film_remark(film, 15.9));
    assert_true(film_speed(film, 62) < 0.3 && film->end > film->length);
    assert_int_equal(arrlen(film->moments), 2);
    for (int i = 0; i < arrlen(film->moments); i++)
        assert_int_equal(arrlen(film->moments[i].runs), i == 0 ? 5 : 1);
}

TEST(a_miss_is_a_dodge_only_if_moving_made_it_one) {
    g_autoptr(Replay) replay = replay_new();
    replay->rules = rules_standard();
    replay->start.fighters[0] = (Fighter){{50, 50}, {1, 0}, 100};
    const double gaps[] = {5, 5.003};
    for (int i = 0; i < 2; i++) {
        replay->start.fighters[1] = (Fighter){{50 + gaps[i], 50}, {-1, 0}, 100};
        Tick tick = {{{{ACTION_ATTACK_MELEE}}, {{ACTION_MOVE, .vector = {0.001, 0}}}}};
        tick_resolve(&tick, &replay->rules, &replay->start);
        arrfree(replay->ticks);
        arrput(replay->ticks, tick);
        assert_string_equal(miss_word(replay, 0, 0), i == 0 ? "dodged" : "too far");
    }
    g_autofree char *miss = story_miss(replay, 0, 0);
    assert_string_equal(miss, ": 5.004 away, and the attack reaches 5");
}

TEST(a_long_print_is_one_moment_whatever_its_numbers) {
    Rules rules = rules_standard();
    g_autoptr(Replay) replay = play(one_miss, &rules, 0);
    for (int tick = 0; tick < 200; tick++) {
        g_autofree char *text =
            g_strdup_printf("at %.*f, going %6g, and then the gap is %d, so it will wait\n",
                            tick % 16, tick / 7.0, pow(-3, tick % 40), tick);
        replay_add_note(replay, &(Note){tick, 1, CAUSE_PRINT, "", text, ""});
    }
    g_autoptr(Film) film = film_new(replay);
    assert_int_equal(arrlen(film->moments), 2);
}

TEST(names_that_differ_are_not_cut_alike) {
    const char *const pairs[][3] = {
        {"The Fighting Mongooses 1", "The Fighting Mongooses 2", "The Fightin…oses 2"},
        {"The Fighting Red Mongooses", "The Fighting Tan Mongooses", "The Fightin…gooses (B)"}};
    for (size_t i = 0; i < G_N_ELEMENTS(pairs); i++) {
        g_autoptr(Replay) replay = replay_new();
        for (int side = 0; side < SIDES; side++)
            replay_set_bot(replay, side, (Contestant){pairs[i][side], "", ""});
        g_autofree char *name = story_short_name(replay, 1);
        assert_string_equal(name, pairs[i][2]);
    }
}

TEST(an_amount_has_no_exponent_and_no_crumbs) {
    assert_string_equal(story_amount(1e9).text, "1000000000");
    assert_string_equal(story_amount(38190.5).text, "38190.5");
    assert_string_equal(story_amount(1 - 0.1 - 0.1 - 0.1).text, "0.7");
    assert_string_equal(story_amount(0).text, "0");
}

/* A shoots on every tenth tick. B faces it, and parries the first three shots. */
static Action parrying(const Match *match, int side, uint64_t *random) {
    const Fighter *fighters = match->world.fighters;
    if (vector_distance(fighters[0].position, fighters[1].position) > 30)
        return approach(match, side);
    if (side == 0)
        return (Action){match->result.ticks % 10 ? ACTION_IDLE : ACTION_ATTACK_RANGED};
    return (Action){match->rules->ranged_uses - fighters[0].uses < 3 ? ACTION_DEFEND : ACTION_IDLE};
}

TEST(each_parry_gets_a_remark) {
    Rules rules;
    rules_named("hill", &rules);
    g_autoptr(Replay) replay = play(parrying, &rules, 0);
    g_autoptr(Film) film = film_new(replay);
    int told = 0;
    for (int tick = 0; tick < film->length; tick++)
        if (tick_strike(&replay->ticks[tick], 0).outcome == STRIKE_PARRIED) {
            assert_string_equal(film_remark(film, tick + 1)->text, "bob parried a shot!");
            told++;
        }
    assert_int_equal(told, 3);
}

TEST(the_hill_is_drawn_to_the_end_of_a_knockout) {
    for (int period = 5; period <= 30; period++) {
        Rules rules;
        rules_named("hill", &rules);
        rules.hill_ticks = period;
        rules.starting_hp = 20;
        g_autoptr(Replay) replay = play(parrying, &rules, 0);
        g_autoptr(Film) film = film_new(replay);
        double drawn_until = 0;
        for (int i = 0; i < arrlen(film->cues); i++)
            if (g_str_equal(film->cues[i].words, "HILL"))
                drawn_until = fmax(drawn_until, film->cues[i].tick + film->cues[i].lasts);
        assert_true(film->end > film->length && drawn_until >= film->end);
    }
}
