#include "contest/models.h"
#include "contest/standings.h"
#include "contests.h"

#include "testing.h"

static void assert_record(const Record *record, int wins, int draws, int losses) {
    assert_int_equal(record->wins, wins);
    assert_int_equal(record->draws, draws);
    assert_int_equal(record->losses, losses);
}

TEST(the_winner_is_first_and_each_match_counts_for_both) {
    g_autoptr(Contest) contest = contest_of(2, 2);
    contest_append(contest, 0, 1, "lldw", -50000);
    g_autoptr(GArray) standings = standings_of_bots(contest);
    const Standing *first = standing_at(standings, 0), *second = standing_at(standings, 1);
    assert_string_equal(first->who.name, "bot 1");
    assert_record(&first->record, 2, 1, 1);
    assert_record(&second->record, 1, 1, 2);
    assert_near(first->record.hp_margin, 12.5);
    assert_near(second->record.hp_margin, -12.5);
    assert_true(first->rank == 1 && second->rank == 2 && !first->tied);
    assert_within(first->rating + second->rating, 2 * RATING_CENTRE, 0.1);
}

TEST(equal_bots_share_a_rank_and_have_an_interval_of_some_width) {
    g_autoptr(Contest) contest = contest_of(3, 2);
    contest_append(contest, 0, 1, "dddd", -4000);
    contest_append(contest, 0, 2, "wwww", 0);
    contest_append(contest, 1, 2, "wwww", 0);
    g_autoptr(GArray) standings = standings_of_bots(contest);
    for (guint i = 0; i < 3; i++) {
        const Standing *standing = standing_at(standings, i);
        assert_int_equal(standing->rank, i < 2 ? 1 : 3);
        assert_int_equal(standing->tied, i < 2);
        assert_true(standing->low < standing->rating && standing->rating < standing->high);
    }
    assert_string_equal(standing_at(standings, 0)->who.name, "bot 1"); /* by HP margin */
}

TEST(a_rank_is_provisional_until_two_pairings_are_whole) {
    g_autoptr(Contest) contest = contest_of(3, 2);
    contest_append(contest, 0, 1, "wwww", 0);
    contest_append(contest, 0, 2, "wwww", 0);
    contest_append(contest, 1, 2, "www.", 0);
    g_autoptr(GArray) standings = standings_of_bots(contest);
    for (guint i = 0; i < 3; i++)
        assert_int_equal(standing_at(standings, i)->provisional, i > 0);
    assert_record(&standing_at(standings, 1)->record, 3, 0, 4);
}

TEST(the_cross_table_follows_the_standings) {
    g_autoptr(Contest) contest = contest_of(3, 1);
    contest_append(contest, 0, 2, "ll", 0);
    contest_append(contest, 1, 2, "ld", 0);
    g_autoptr(GArray) standings = standings_of_bots(contest); /* bots 2, 1 and 0 */
    g_auto(CrossTable) table = standings_cross_table(contest, standings);
    assert_record(cross_table_cell(&table, 0, 1), 1, 1, 0);
    assert_record(cross_table_cell(&table, 2, 0), 0, 0, 2);
    assert_record(cross_table_cell(&table, 1, 2), 0, 0, 0);
}

TEST(rivals_are_those_that_a_bot_has_met) {
    g_autoptr(Contest) contest = contest_of(3, 1);
    contest_append(contest, 0, 1, "wd", 0);
    contest_pair(contest, 1, 2);
    g_autoptr(GArray) rivals = standings_rivals(contest, 1);
    assert_int_equal(rivals->len, 1);
    assert_string_equal(g_array_index(rivals, Rival, 0).who->name, "bot 0");
    assert_record(&g_array_index(rivals, Rival, 0).record, 0, 1, 1);
}

TEST(an_empty_field_has_empty_standings) {
    g_autoptr(Contest) contest = contest_of(0, 1);
    g_autoptr(GArray) bots = standings_of_bots(contest);
    g_autoptr(GArray) models = models_of_ladder(contest, bots);
    assert_int_equal(bots->len + models->len, 0);
}
