#include "ladder/tournament.h"

#include "ladder/rivals.h"
#include "support/files.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <sys/file.h>
#include <unistd.h>

/* Choices that depend on ratings are saved before they are played, so that a killed run resumes
 * them. */
static bool save_pairings(const Contest *contest, guint first, GError **error) {
    if (!contest->season)
        return true;
    ledger_begin(contest->ledger);
    for (guint i = first; i < contest->pairings->len; i++) {
        const Pairing *pairing = contest_pairing(contest, i);
        ledger_add_pairing(contest->ledger, contest->season,
                           contest_entrant(contest, pairing->low)->source,
                           contest_entrant(contest, pairing->high)->source, contest_games(contest));
    }
    return ledger_commit(contest->ledger, error);
}

static bool play_pairings(Contest *contest, const TournamentPlan *plan, TournamentCounts *counts,
                          GError **error) {
    g_auto(Schedule) schedule = {0};
    if (!schedule_plan(&schedule, contest, NULL, G_MAXINT, error) ||
        (schedule.count > 0 && !plan->execute(plan->context, &schedule, error)))
        return false;
    counts->played += schedule.played;
    counts->unplayed = schedule.count - schedule.played;
    counts->reused =
        (gint64)contest->pairings->len * contest_games(contest) - counts->played - counts->unplayed;
    return true;
}

static bool play_stage(Contest *contest, void (*pair)(Contest *, guint), const TournamentPlan *plan,
                       TournamentCounts *counts, GError **error) {
    guint known = contest->pairings->len;
    pair(contest, plan->opponents);
    return save_pairings(contest, known, error) && play_pairings(contest, plan, counts, error);
}

bool tournament_run(Contest *contest, const TournamentPlan *plan, TournamentCounts *counts,
                    GError **error) {
    *counts = (TournamentCounts){0};
    if (plan->opponents == 0 || plan->opponents + 1 >= contest->entrants->len) {
        contest_pair_all(contest);
        return play_pairings(contest, plan, counts, error);
    }
    return play_stage(contest, rivals_pair_widely, plan, counts, error) &&
           (counts->unplayed > 0 || play_stage(contest, rivals_pair_closely, plan, counts, error));
}

int tournament_lock(const char *home, GError **error) {
    g_autofree char *path = g_build_filename(home, "tournament.lock", NULL);
    Descriptor lock = open(path, O_RDWR | O_CREAT | O_CLOEXEC, 0666);
    if (lock >= 0 && flock(lock, LOCK_EX | LOCK_NB) == 0) {
        g_autoptr(json_t) now = time_json(time(NULL));
        if (ftruncate(lock, 0) == 0)
            dprintf(lock, "process %d on %s, since %s", getpid(), g_get_host_name(),
                    json_string_value(now));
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
