#include "contest/tournament.h"

#include "contest/rivals.h"
#include "ledger/seasons.h"
#include "support/files.h"
#include "support/text.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <sys/file.h>
#include <unistd.h>

/* Saves the ladder's pairings from index `first` onward. Pairings that depend on ratings are saved
 * before they are played, so that a killed tournament resumes with the same pairings. */
static bool save_pairings(const Contest *contest, guint first, GError **error) {
    if (!contest->season)
        return true;
    ledger_begin(contest->ledger);
    for (guint i = first; i < contest->pairings->len; i++) {
        const Pairing *pairing = contest_pairing(contest, i);
        ledger_add_pairing(contest->ledger, contest->season,
                           contest_entrant(contest, pairing->low)->source,
                           contest_entrant(contest, pairing->high)->source, contest_slots(contest));
    }
    return ledger_commit(contest->ledger, error);
}

static bool is_round_robin(const Contest *contest, const TournamentPlan *plan) {
    return plan->opponents == 0 || plan->opponents + 1 >= contest->entrants->len;
}

/* Plays a tier, then pairs its bots with rivals close in rating and plays those pairings too,
 * without waiting for slower tiers. */
static bool play_tier(Schedule *schedule, const TournamentPlan *plan, int tier, GError **error) {
    Contest *contest = schedule->contest;
    guint known = contest->pairings->len;
    if (!schedule_play_tier(schedule, plan->lanes, tier, plan->deadline, error))
        return false;
    if (!is_round_robin(contest, plan) && schedule_left(schedule, tier) == 0)
        rivals_pair_closely(contest, plan->opponents, tier);
    return contest->pairings->len == known ||
           (save_pairings(contest, known, error) && schedule_plan(schedule, NULL, error) &&
            schedule_play_tier(schedule, plan->lanes, tier, plan->deadline, error));
}

static bool pair_first(Contest *contest, const TournamentPlan *plan, GError **error) {
    guint known = contest->pairings->len;
    if (plan->adds_no_pairings)
        return true;
    if (is_round_robin(contest, plan)) {
        contest_pair_all(contest);
        return true;
    }
    rivals_pair_widely(contest, plan->opponents);
    return save_pairings(contest, known, error);
}

bool tournament_run(Contest *contest, const TournamentPlan *plan, TournamentCounts *counts,
                    GError **error) {
    g_auto(Schedule) schedule = schedule_begin(contest, G_MAXINT);
    bool sound = pair_first(contest, plan, error) && schedule_plan(&schedule, NULL, error);
    for (int tier = lanes_first_tier(plan->lanes); sound && tier < TIER_COUNT; tier++)
        sound = play_tier(&schedule, plan, tier, error);
    if (!schedule_finish(&schedule, plan->lanes, sound, error))
        return false;
    counts->played = schedule.played;
    counts->unplayed = schedule_left(&schedule, SLOWEST_TIER);
    counts->reused =
        (gint64)contest->pairings->len * contest_slots(contest) - counts->played - counts->unplayed;
    return true;
}

int tournament_lock(const char *home, GError **error) {
    g_autofree char *path = g_build_filename(home, "tournament.lock", NULL);
    Descriptor lock = open(path, O_RDWR | O_CREAT | O_CLOEXEC, 0666);
    if (lock >= 0 && flock(lock, LOCK_EX | LOCK_NB) == 0) {
        if (ftruncate(lock, 0) == 0)
            dprintf(lock, "process %d on %s, since %s", getpid(), g_get_host_name(),
                    text_of_time(time(NULL)).iso);
        return lock;
    }
    char holder[200] = "";
    if (errno == EWOULDBLOCK && read(lock, holder, sizeof holder - 1) >= 0)
        failure_set(error, FAILURE_HOST, "another tournament holds the lock %s: %s", path,
                    *holder ? holder : "it has only just started");
    else
        failure_set_errno(error, FAILURE_HOST, "cannot lock %s", path);
    descriptor_close(&lock);
    return -1;
}
