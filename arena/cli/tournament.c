#include "run.h"

#include "cluster/slurm.h"
#include "contest/standings.h"
#include "contest/tournament.h"
#include "entrants.h"
#include "events/event.h"
#include "ladder/season.h"
#include "ledger/events.h"
#include "present/standings.h"
#include "support/files.h"
#include "support/print.h"
#include "support/text.h"

typedef struct {
    Invocation *invocation;
    gint64 deadline;
    GPtrArray *problems;
} Run;

static bool play_on_slurm(void *context, Schedule *schedule, GError **error) {
    const Run *run = context;
    const Invocation *invocation = run->invocation;
    g_autofree char *in_home =
        g_build_filename(ledger_home(invocation->ledger.ledger), "shards", NULL);
    g_autoptr(GPtrArray) problems = texts_new();
    SlurmPlan plan = {option_text(invocation, OPTION_SHARD_DIR, in_home),
                      invocation_sandbox(invocation),
                      option_number(invocation, OPTION_SHARD_SIZE, 0),
                      (int)option_number(invocation, OPTION_JOBS, 1),
                      run->deadline,
                      problems};
    bool played = slurm_play(&plan, schedule, error);
    warn_of_each(problems);
    g_ptr_array_extend_and_steal(run->problems, g_steal_pointer(&problems));
    return played;
}

static void report(Invocation *invocation, const Contest *contest, TournamentCounts counts,
                   const GArray *standings, GPtrArray *problems) {
    bool quiet = option_given(invocation, OPTION_QUIET), csv = option_given(invocation, OPTION_CSV);
    if (quiet && standings->len == 0) /* as from cron, with a mistyped home */
        warning("the ladder in %s has no bots", ledger_home(contest->ledger));
    if (print_json(invocation,
                   json_pack("{sI sI sI so so}", "played", (json_int_t)counts.played, "reused",
                             (json_int_t)counts.reused, "unplayed", (json_int_t)counts.unplayed,
                             "standings", standings_json(standings), "problems",
                             texts_json(problems))) ||
        (quiet && !csv))
        return;
    if (standings->len == 0 && !csv) {
        puts(EMPTY_LADDER);
        return;
    }
    (csv ? print_standings_csv : print_standings)(standings);
    if (csv)
        return;
    g_auto(CrossTable) cross_table = standings_cross_table(contest, standings);
    print_cross_table(standings, &cross_table);
    printf("\nPlayed %" G_GINT64_FORMAT " and reused %" G_GINT64_FORMAT
           " matches, on %u seed%s from both sides.\n",
           counts.played, counts.reused, contest->seeds->len, plural(contest->seeds->len));
    if (counts.unplayed > 0)
        printf("%" G_GINT64_FORMAT " are still to play%s: run %s.\n", counts.unplayed,
               option_given(invocation, OPTION_NAME) ? " before the event is saved" : "",
               wants_event(invocation) ? "the same command again"
                                       : "it again, without --new-season");
}

bool run_tournament(Invocation *invocation, GError **error) {
    double seconds = 0;
    const char *executor = option_text(invocation, OPTION_EXECUTOR, "local");
    if (!g_str_equal(executor, "local") && !g_str_equal(executor, "slurm"))
        return fail(error, FAILURE_USAGE, "--executor takes local or slurm, not '%s'", executor);
    if (!check_only_one(invocation, OPTION_CSV, OPTION_JSON, error) ||
        !check_contest_flags(invocation, error) ||
        !option_amount(invocation, OPTION_MAX_TIME, &seconds, error) ||
        !invocation_ledger(invocation, error))
        return false;
    g_auto(Descriptor) lock = tournament_lock(ledger_home(invocation->ledger.ledger), error);
    if (lock < 0)
        return false;
    g_autoptr(Lanes) lanes = invocation_lanes(invocation);
    g_autoptr(GPtrArray) problems = texts_new();
    Run run = {invocation,
               option_given(invocation, OPTION_MAX_TIME)
                   ? g_get_monotonic_time() + (gint64)(seconds * G_USEC_PER_SEC)
                   : 0,
               problems};
    g_auto(Roster) roster = {.problems = problems};
    g_autoptr(Contest) contest = open_contest(invocation, lanes, run.deadline, &roster, error);
    TournamentCounts counts;
    if (!contest ||
        !tournament_run(contest,
                        &(TournamentPlan){(guint)option_number(invocation, OPTION_OPPONENTS, 0),
                                          lanes, run.deadline,
                                          g_str_equal(executor, "slurm") ? play_on_slurm : NULL,
                                          &run},
                        &counts, error))
        return false;
    g_autoptr(GArray) standings = standings_of_bots(contest);
    g_autofree char *name = text_line(option_text(invocation, OPTION_NAME, ""), 100);
    if (*name && counts.unplayed == 0 && roster.unreachable == 0 &&
        !event_save(contest, name, standings, error))
        return false;
    if (contest->season && !season_note_tournament(contest, error))
        return false;
    report(invocation, contest, counts, standings, problems);
    return roster_check_whole(&roster, error);
}
