/* A sparse ladder's intervals, against the ratings that a round robin of the same bots would give.
 */
#include "contest/rivals.h"
#include "contest/standings.h"
#include "contests.h"
#include "engine/start.h"
#include "play/tier.h"

#include "testing.h"

enum { SEEDS = 10, COPIES = 5 };

static double normal(uint64_t key) {
    return sqrt(-2 * log(1 - splitmix64_unit(&key))) * cos(2 * G_PI * splitmix64_unit(&key));
}

/* The first few are copies of one bot. A pairing's styles matter as much as the bots' strengths,
 * and the seed matters little. */
static void play_all(Contest *contest, uint64_t world) {
    for (guint i = 0; i < contest->pairings->len; i++) {
        const Pairing *pairing = contest_pairing(contest, i);
        uint64_t low = MAX(pairing->low, COPIES - 1), high = MAX(pairing->high, COPIES - 1),
                 both = (world << 20 | low) << 20 | high;
        double lead = normal(world << 50 | low) - normal(world << 50 | high) + normal(both);
        for (int slot = 0; slot < contest_slots(contest); slot++)
            contest_outcomes(contest, pairing)[slot] =
                "lwd"[low == high ? 2 : lead + 0.4 * normal(both * 31 + (uint64_t)slot / 2) > 0];
    }
}

static void check_coverage(guint entrants, guint opponents, int worlds) {
    int covered = 0, apart = 0;
    for (int world = 1; world <= worlds; world++) {
        g_autoptr(Contest) sparse = contest_of(entrants, SEEDS),
                           whole = contest_of(entrants, SEEDS);
        contest_pair_all(whole);
        play_all(whole, (uint64_t)world);
        rivals_pair_widely(sparse, opponents);
        play_all(sparse, (uint64_t)world);
        rivals_pair_closely(sparse, opponents, SLOWEST_TIER);
        play_all(sparse, (uint64_t)world);
        g_autofree Rating *truth = standings_ratings(whole), *found = standings_ratings(sparse);
        for (guint i = 0; i < entrants; i++)
            covered += fabs(found[i].rating - truth[i].rating) <= found[i].error;
        for (guint one = 0; one < COPIES; one++)
            for (guint other = 0; other < one; other++)
                apart += fabs(found[one].rating - found[other].rating) >
                         found[one].error + found[other].error;
    }
    double share = (double)covered / worlds / entrants,
           copies = apart / (worlds * COPIES * (COPIES - 1) / 2.0);
    print_message("%u bots with %u opponents: %.1f%% covered, %.1f%% of copies told apart\n",
                  entrants, opponents, 100 * share, 100 * copies);
    assert_true(share >= 0.94 && copies <= 0.01);
}

TEST(a_few_opponents_give_a_wide_enough_interval) {
    check_coverage(16, 4, 100);
    check_coverage(40, 4, 40);
    check_coverage(40, 12, 40);
}

TEST(so_they_do_where_the_interval_is_sampled) {
    check_coverage(250, 8, 3);
}
