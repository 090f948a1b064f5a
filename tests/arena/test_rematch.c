#include "play/rematch.h"

#include "testing.h"

/* A letter a tick for each side: an action's initial, L for late or X for an exception. */
static PlayedMatch *match_of(const char *a, const char *b) {
    PlayedMatch *match = g_new0(PlayedMatch, 1);
    match->replay = replay_new();
    for (int index = 0; a[index]; index++) {
        Tick tick = {0};
        for (int side = 0; side < SIDES; side++) {
            char letter = (side == 0 ? a : b)[index];
            bool faulted = g_ascii_isupper(letter);
            tick.decisions[side] =
                (Decision){{letter == 'd' ? ACTION_DEFEND : ACTION_IDLE}, faulted};
            match->usage[side].late_faults += letter == 'L';
            if (faulted)
                replay_add_note(
                    match->replay,
                    &(Note){index, side, letter == 'L' ? CAUSE_LATE : CAUSE_EXCEPTION, "", "", ""});
        }
        arrput(match->replay->ticks, tick);
    }
    return match;
}

static bool stands(const char *a, const char *b, const char *a_again, const char *b_again) {
    g_autoptr(PlayedMatch) first = match_of(a, b);
    g_autoptr(PlayedMatch) second = match_of(a_again, b_again);
    return rematch_stands(first, second);
}

TEST(only_lateness_earns_a_second_match) {
    g_autoptr(PlayedMatch) raised = match_of("dXd", "iii");
    g_autoptr(PlayedMatch) late = match_of("ddd", "iLi");
    assert_false(rematch_is_due(raised));
    assert_true(rematch_is_due(late));
}

TEST(the_second_stands_if_it_parts_where_the_first_was_late) {
    assert_true(stands("ddLd", "iiii", "dddi", "iiid"));
    assert_true(stands("dLdL", "iiii", "dLdd", "iiii"));
    assert_true(stands("dLd", "iLi", "ddd", "iii"));
}

TEST(the_first_stands_unless_the_second_has_fewer_late_faults) {
    assert_false(stands("dLd", "iii", "dLd", "iii"));
    assert_false(stands("dLd", "iii", "ddd", "iiL"));
}

TEST(turning_late_buys_no_other_opening) {
    assert_false(stands("ddLL", "iiii", "iddd", "iiii"));
    assert_false(stands("LddL", "iiii", "Lidd", "iiii"));
    assert_false(stands("ddLd", "iiii", "dddd", "iidi"));
}

TEST(a_bot_that_was_late_in_loading_gets_to_play) {
    g_autoptr(PlayedMatch) first = match_of("", "");
    g_autoptr(PlayedMatch) second = match_of("dd", "ii");
    first->usage[0].late_faults = 1;
    assert_true(rematch_is_due(first) && rematch_stands(first, second));
}
