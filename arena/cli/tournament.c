#include "run.h"

#include "cluster/remotes.h"
#include "cluster/slurm.h"
#include "contest/standings.h"
#include "entrants.h"
#include "ladder/history.h"
#include "ladder/season.h"
#include "present/events.h"
#include "present/standings.h"
#include "support/files.h"
#include "support/print.h"
#include "support/stop.h"
#include "support/text.h"

typedef struct {
    Invocation *invocation;
    gint64 deadline;
    GPtrArray *problems;
} Run;

/* Prints JSON or CSV if either was asked for. Returns false if the caller should still print the
 * text report. */
static bool report_for_programs(Invocation *invocation, const Lineup *lineup,
                                TournamentCounts counts, const GArray *standings) {
    json_t *object =
        json_pack("{sI sI sI so so}", "played", (json_int_t)counts.played, "reused",
                  (json_int_t)counts.reused, "unplayed", (json_int_t)counts.unplayed, "standings",
                  standings_json(standings), "problems", texts_json(lineup->roster.problems));
    if (lineup->event)
        json_object_update_new(object, event_json(lineup->event));
    if (print_json(invocation, object) || !option_given(invocation, OPTION_CSV))
        return invocation->printed_json || option_given(invocation, OPTION_QUIET);
    if (lineup->event)
        print_event_csv(lineup->event);
    else
        print_standings_csv(standings);
    return true;
}

static void print_counts(const Lineup *lineup, TournamentCounts counts) {
    guint seeds = lineup->contest->seeds->len;
    printf("\nPlayed %" G_GINT64_FORMAT " and reused %" G_GINT64_FORMAT
           " matches, on %u seed%s from both sides.\n",
           counts.played, counts.reused, seeds, plural(seeds));
    if (counts.unplayed > 0)
        printf("%" G_GINT64_FORMAT " matches are still to play%s: run %s.\n", counts.unplayed,
               lineup->event && *lineup->event->name ? " before the event is saved" : "",
               lineup->event ? "the same command again" : "it again, without --new-season");
}

static bool hold_ladder(Invocation *invocation, const Lineup *lineup, const TournamentPlan *plan,
                        GError **error) {
    TournamentCounts counts;
    if (!tournament_run(lineup->contest, plan, &counts, error) ||
        !season_note_tournament(lineup->contest, error))
        return false;
    g_autoptr(GArray) standings = standings_of_bots(lineup->contest);
    if (!history_record(lineup->contest, standings, error))
        return false;
    /* Warn even with --quiet, since a cron job with a mistyped home would otherwise be silent. */
    if (option_given(invocation, OPTION_QUIET) && standings->len == 0)
        warning("the ladder in %s has no bots", ledger_home(lineup->contest->ledger));
    if (report_for_programs(invocation, lineup, counts, standings))
        return true;
    if (standings->len == 0) {
        puts(EMPTY_LADDER);
        return true;
    }
    g_auto(CrossTable) cross_table = standings_cross_table(lineup->contest, standings);
    print_standings(standings);
    print_cross_table(standings, &cross_table);
    print_counts(lineup, counts);
    return true;
}

static bool hold_event(Invocation *invocation, const Lineup *lineup, const TournamentPlan *plan,
                       GError **error) {
    Event *event = lineup->event;
    TournamentCounts counts;
    if (!event_play(event, lineup->contest, plan, &counts, error) ||
        (*event->name && counts.unplayed == 0 && lineup->roster.unreachable == 0 &&
         !event_save(event, lineup->contest, error)))
        return false;
    if (event->format == EVENT_ENTRIES && !*event->name)
        notice("nothing was saved: give --name to keep these versions");
    if (report_for_programs(invocation, lineup, counts, event->standings))
        return true;
    print_event(event);
    if (event->format != EVENT_ENTRIES)
        print_counts(lineup, counts);
    g_autofree char *name = shell_word(event->name);
    if (event->id)
        print_safely(
            stdout,
            "%sSaved as event %d. To play these versions%s: botarena tournament --entrants %s\n",
            event->format == EVENT_ENTRIES ? "\n" : "", (int)event->id,
            event->format == EVENT_ENTRIES ? "" : " again", name);
    return true;
}

static void report_problem(void *context, const char *problem) {
    const Run *run = context;
    warning("%s", problem);
    texts_add(run->problems, "%s", problem);
}

static Remotes *open_remotes(Run *run, GError **error) {
    const Invocation *invocation = run->invocation;
    stop_on_signals();
    return remotes_new(&(RemotesPlan){.commands = invocation->values[OPTION_REMOTE],
                                      .sandbox = invocation_sandbox(invocation),
                                      .cores = (int)option_number(invocation, OPTION_JOBS, 0),
                                      .show_progress = option_given(invocation, OPTION_QUIET)
                                                           ? NULL
                                                           : progress_bar,
                                      .report = report_problem,
                                      .context = run},
                       error);
}

static bool hold(Run *run, Lanes *lanes, bool on_slurm, GError **error) {
    Invocation *invocation = run->invocation;
    g_auto(Lineup) lineup;
    if (!lineup_open(&lineup, invocation, lanes, run->deadline, error))
        return false;
    for (guint i = 0; i < run->problems->len; i++)
        texts_add(lineup.roster.problems, "%s", (char *)run->problems->pdata[i]);
    run->problems = lineup.roster.problems;
    g_autofree char *in_home =
        g_build_filename(ledger_home(invocation->ledger.ledger), "shards", NULL);
    SlurmPlan slurm = {.folder = option_text(invocation, OPTION_SHARD_DIR, in_home),
                       .sandbox = invocation_sandbox(invocation),
                       .shard_size = option_number(invocation, OPTION_SHARD_SIZE, 0),
                       .cores_a_task = (int)option_number(invocation, OPTION_JOBS, 1),
                       .report = report_problem,
                       .context = run};
    g_autoptr(Lanes) array = on_slurm ? lanes_on_slurm(&slurm) : NULL;
    TournamentPlan plan = {.opponents = (guint)option_number(invocation, OPTION_OPPONENTS, 0),
                           .lanes = array ? array : lanes,
                           .deadline = run->deadline};
    return (lineup.event ? hold_event : hold_ladder)(invocation, &lineup, &plan, error) &&
           lineup_check_fetched(&lineup, error);
}

bool run_tournament(Invocation *invocation, GError **error) {
    double seconds = 0;
    const char *executor = option_text(invocation, OPTION_EXECUTOR, "local");
    if (!g_str_equal(executor, "local") && !g_str_equal(executor, "slurm"))
        return fail(error, FAILURE_USAGE, "--executor takes local or slurm, not '%s'", executor);
    g_autoptr(GPtrArray) early_problems = texts_new();
    Run run = {.invocation = invocation, .problems = early_problems};
    g_autoptr(Remotes) remotes = NULL;
    if (!check_only_one(invocation, OPTION_CSV, OPTION_JSON, error) ||
        !check_only_one(invocation, OPTION_REMOTE, OPTION_EXECUTOR, error) ||
        !check_contest_flags(invocation, error) ||
        !option_amount(invocation, OPTION_MAX_TIME, &seconds, error) ||
        (option_given(invocation, OPTION_REMOTE) && !(remotes = open_remotes(&run, error))) ||
        !invocation_ledger(invocation, error))
        return false;
    g_auto(Descriptor) lock = tournament_lock(ledger_home(invocation->ledger.ledger), error);
    if (lock < 0)
        return false;
    g_autoptr(Lanes) lanes = remotes ? remotes_as_lanes(remotes) : invocation_lanes(invocation);
    if (option_given(invocation, OPTION_MAX_TIME))
        run.deadline = g_get_monotonic_time() + (gint64)(seconds * G_USEC_PER_SEC);
    return hold(&run, lanes, g_str_equal(executor, "slurm"), error);
}
