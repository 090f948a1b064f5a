/* Implements `shard plan`, `shard play` and `shard merge`. */
#include "run.h"

#include "cluster/shard.h"
#include "contest/tournament.h"
#include "entrants.h"
#include "ladder/season.h"
#include "support/files.h"
#include "support/text.h"

bool run_shard_plan(Invocation *invocation, GError **error) {
    const char *folder = option_text(invocation, OPTION_SHARD_DIR, "shards");
    ShardPlan split = {.folder = folder,
                       .sandbox = invocation_sandbox(invocation),
                       .size = option_number(invocation, OPTION_SHARD_SIZE, 0),
                       .most_shards = G_MAXINT};
    g_autoptr(GPtrArray) old =
        check_contest_flags(invocation, error) && folder_make_private(folder, error)
            ? shards_in(folder, error)
            : NULL;
    if (!old || old->len > 0)
        return old &&
               fail(error, FAILURE_USAGE,
                    "%s already has shards: merge and remove them, or give another --shard-dir",
                    folder);
    g_autoptr(Lanes) lanes = invocation_lanes(invocation), writer = lanes_writing_shards(&split);
    TournamentPlan plan = {.opponents = (guint)option_number(invocation, OPTION_OPPONENTS, 0),
                           .lanes = writer};
    g_auto(Lineup) lineup;
    TournamentCounts counts;
    if (!lineup_open(&lineup, invocation, lanes, 0, error) ||
        !tournament_run(lineup.contest, &plan, &counts, error) ||
        (!lineup.event && !season_settle(invocation->ledger.ledger, error)))
        return false;
    g_autoptr(GPtrArray) paths = shards_in(folder, error);
    if (!paths)
        return false;
    if (!print_json(invocation,
                    json_pack("{sI sI so so}", "matches", (json_int_t)counts.unplayed, "reused",
                              (json_int_t)counts.reused, "shards", texts_json(paths), "problems",
                              texts_json(lineup.roster.problems))))
        print_safely(stdout, "%" G_GINT64_FORMAT " matches to play, in %d shard%s under %s.\n",
                     counts.unplayed, (int)paths->len, plural(paths->len), folder);
    return lineup_check_fetched(&lineup, error);
}

/* Chooses the sandbox in which to play a shard. If the shard names a non-standard sandbox, the user
 * must confirm it with --sandbox. A name such as oci:RUNTIME chooses a program to run, and a shard
 * file is not trusted to do that. */
static const char *choose_sandbox(const Invocation *invocation, const Shard *shard,
                                  GError **error) {
    const char *own = invocation_sandbox(invocation);
    /* Ignore the sandbox in this machine's arena.yaml if it is weaker than the shard's. */
    bool is_weaker_setting = shard->sandbox && g_strcmp0(own, invocation->settings.sandbox) == 0 &&
                             sandbox_strength(own) < sandbox_strength(shard->sandbox);
    if ((option_given(invocation, OPTION_SANDBOX) && !is_weaker_setting) || !shard->sandbox)
        return own;
    if (sandbox_is_standard(shard->sandbox))
        return shard->sandbox;
    return fail_null(error, FAILURE_USAGE,
                     "the shard was planned for the sandbox '%.80s': confirm that with --sandbox",
                     shard->sandbox);
}

bool run_shard_play(Invocation *invocation, GError **error) {
    const char *shard_path = invocation->arguments[0];
    g_autofree char *beside =
        g_str_equal(shard_path, "-") ? g_strdup("-") : shard_results_path(shard_path);
    const char *path = option_text(invocation, OPTION_OUTPUT, beside);
    bool to_stdout = g_str_equal(path, "-");
    if (to_stdout && option_given(invocation, OPTION_JSON))
        return fail(error, FAILURE_USAGE, "--json and the results both want stdout");
    g_autoptr(Shard) shard = check_output_path(path, error) ? shard_read(shard_path, error) : NULL;
    const char *sandbox = shard ? choose_sandbox(invocation, shard, error) : NULL;
    if (!sandbox)
        return false;
    FILE *results = to_stdout ? stdout : shard_resume(shard, path, error);
    if (!results)
        return false;
    g_autoptr(Lanes) lanes = invocation_lanes_in(invocation, sandbox);
    bool played = shard_play(shard, lanes, results, error);
    if (!to_stdout && fclose(results) != 0 && played)
        return fail_errno(error, FAILURE_HOST, "cannot write %s", path);
    if (played && !to_stdout &&
        !print_json(invocation, json_pack("{si so}", "played", (int)shard->plans->len, "results",
                                          text_json(path))))
        print_safely(stdout, "Played %u matches into %s.\n", shard->plans->len, path);
    return played;
}

bool run_shard_merge(Invocation *invocation, GError **error) {
    g_autoptr(GPtrArray) problems = texts_new();
    Merged merged = {.problems = problems};
    if (!invocation_ledger(invocation, error))
        return false;
    for (int i = 0; i < MAX(invocation->argument_count, 1); i++)
        if (!shards_merge(invocation->ledger.ledger,
                          invocation->argument_count ? invocation->arguments[i] : "shards",
                          (int)option_number(invocation, OPTION_JOBS, 0), &merged, error))
            return false;
    warn_of_each(problems);
    if (!print_json(invocation,
                    json_pack("{sI sI sI sI so}", "merged", (json_int_t)merged.merged, "known",
                              (json_int_t)merged.known, "missing", (json_int_t)merged.missing,
                              "rejected", (json_int_t)merged.rejected, "problems",
                              texts_json(problems))))
        printf("Merged %" G_GINT64_FORMAT " matches. %" G_GINT64_FORMAT
               " were already in the ledger, and %" G_GINT64_FORMAT " have no result yet.\n",
               merged.merged, merged.known, merged.missing);
    return merged.rejected == 0 ||
           fail(error, FAILURE_INPUT, "%" G_GINT64_FORMAT " result%s rejected", merged.rejected,
                merged.rejected == 1 ? " was" : "s were");
}
