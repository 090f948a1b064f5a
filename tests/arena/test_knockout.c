#include "events/knockout.h"

#include "testing.h"

TEST(the_best_seeds_get_the_byes_and_meet_last) {
    static const int SIX[] = {0, NOBODY, 3, 4, 1, NOBODY, 2, 5};
    g_autoptr(GArray) six = knockout_draw(6);
    assert_int_equal(six->len, G_N_ELEMENTS(SIX));
    assert_memory_equal(six->data, SIX, sizeof SIX);
}

TEST(any_field_has_each_seed_once_and_no_tie_of_two_byes) {
    for (int players = 2; players <= 130; players++) {
        g_autoptr(GArray) draw = knockout_draw(players);
        int seen[130] = {0};
        for (guint place = 0; place < draw->len; place++) {
            int seed = g_array_index(draw, int, place);
            assert_true(seed != NOBODY || place % 2 == 1);
            if (seed != NOBODY)
                seen[seed]++;
        }
        for (int seed = 0; seed < players; seed++)
            assert_int_equal(seen[seed], 1);
    }
}

TEST(wins_come_before_hp_and_hp_before_seeding) {
    static const Tie ties[] = {{1, {0, 5}, {2, 1, 3, 40}, 1, BY_WINS},
                               {1, {0, 5}, {3, 0, 3, -0.1}, 1, BY_HP_MARGIN},
                               {1, {4, 2}, {0, 6, 0, 0}, 1, BY_SEEDING},
                               {1, {2, 4}, {0}, 0, BY_SAME_CODE},
                               {1, {0, NOBODY}, {0}, 0, BY_BYE}};
    for (size_t i = 0; i < G_N_ELEMENTS(ties); i++) {
        Tie tie = {1, {ties[i].sides[0], ties[i].sides[1]}, ties[i].record, -1, DECIDERS};
        knockout_decide(&tie);
        assert_int_equal(tie.winner, ties[i].winner);
        assert_int_equal(tie.decided_by, ties[i].decided_by);
    }
}
