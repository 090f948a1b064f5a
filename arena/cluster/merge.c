/* Records the results of shards. */
#include "intake.h"

#include "ladder/season.h"
#include "ledger/archive.h"
#include "ledger/sources.h"
#include "support/text.h"

enum { MATCHES_A_TRANSACTION = 500 };

typedef struct {
    Ledger *ledger;
    const Shard *shard;
    Merged *merged;
    GPtrArray *stored; /* matches whose replays are written, but not yet recorded */
} Merger;

static bool record_stored(Merger *merger, GError **error) {
    Ledger *ledger = merger->ledger;
    if (merger->stored->len == 0 || !archive_sync(ledger_home(ledger), error))
        return !*error;
    ledger_begin(ledger);
    for (guint i = 0; i < merger->stored->len; i++) {
        const PlayedMatch *match = merger->stored->pdata[i];
        bool known = ledger_has_match(ledger, &match->plan);
        if (known)
            archive_discard(ledger_home(ledger), match);
        else
            ledger_record_match(ledger, match,
                                merger->shard->for_ladder ? KIND_LADDER : KIND_EVENT);
        merger->merged->known += known;
        merger->merged->merged += !known;
    }
    g_ptr_array_set_size(merger->stored, 0);
    return ledger_commit(ledger, error);
}

static bool take_match(Merger *merger, PlayedMatch **match, GError **error) {
    if (!(*match)->id) {
        merger->merged->known++;
        return true;
    }
    g_ptr_array_add(merger->stored, g_steal_pointer(match));
    return merger->stored->len < MATCHES_A_TRANSACTION || record_stored(merger, error);
}

static bool merge_lines(Merger *merger, Intake *intake, const char *path, GError **error) {
    GPtrArray *problems = merger->merged->problems;
    g_autoptr(GHashTable) indexes = g_hash_table_new(NULL, NULL);
    gint64 rejected = 0;
    for (ResultLine *next; (next = intake_next(intake));) {
        g_autoptr(ResultLine) line = next;
        if (line->failure) {
            g_propagate_error(error, g_steal_pointer(&line->failure));
            return false;
        }
        if (line->match)
            g_hash_table_add(indexes, GINT_TO_POINTER(line->match->plan.tag));
        if (line->match && !take_match(merger, &line->match, error))
            return false;
        if (line->rejection && rejected++ == 0) {
            g_prefix_error(&line->rejection, "%s:%d is rejected: ", path, line->number);
            texts_add(problems, "%s", line->rejection->message);
        }
    }
    if (intake_overflowed(intake)) {
        g_autofree char *problem = g_strconcat(path, " has a line past the limit of 64 MiB", NULL);
        texts_add(problems, "%s", problem);
        rejected++;
    }
    merger->merged->rejected += rejected;
    merger->merged->missing +=
        MAX((gint64)merger->shard->plans->len - g_hash_table_size(indexes) - rejected, 0);
    return record_stored(merger, error) && intake_check_read(intake, path, error);
}

/* Only the pairings that were in the shards, so that merging never starts a round robin. */
static bool count_on_ladder(Contest *ladder, const Shard *shard, GError **error) {
    g_autoptr(GArray) pairings = g_array_new(FALSE, FALSE, sizeof(guint));
    for (guint i = 0; i < shard->plans->len; i++) {
        const MatchPlan *plan = &g_array_index(shard->plans, MatchPlan, i);
        int a = contest_find_entrant(
            ladder, ledger_find_source(ladder->ledger, plan->bots[0]->source_hash));
        int b = contest_find_entrant(
            ladder, ledger_find_source(ladder->ledger, plan->bots[1]->source_hash));
        if (a >= 0 && b >= 0 && contest_may_pair(ladder, (guint)a, (guint)b))
            g_array_append_vals(pairings, &(guint){contest_pair(ladder, (guint)a, (guint)b)}, 1);
    }
    g_auto(Schedule) schedule = schedule_begin(ladder, G_MAXINT);
    return schedule_plan(&schedule, pairings, error);
}

static bool merge_one(Contest *ladder, const char *path, int threads, Merged *merged,
                      GError **error) {
    g_autofree char *shard_path = shard_path_of(path);
    g_autoptr(Shard) shard = shard_read(shard_path, error);
    if (!shard)
        return false;
    g_autofree char *results_path = shard_results_path(shard_path);
    g_autoptr(GPtrArray) stored = played_matches_new();
    g_autoptr(Intake) intake = intake_open(ladder->ledger, shard, results_path, threads);
    bool done =
        merge_lines(&(Merger){ladder->ledger, shard, merged, stored}, intake, results_path, error);
    return done && (!shard->for_ladder || !ladder->season || count_on_ladder(ladder, shard, error));
}

bool shards_merge(Ledger *ledger, const char *path, int at_once, Merged *merged, GError **error) {
    int threads = at_once ? at_once : usable_cores();
    g_autoptr(Contest) ladder = season_load(ledger, 0, error);
    if (!ladder || !g_file_test(path, G_FILE_TEST_IS_DIR))
        return ladder && merge_one(ladder, path, threads, merged, error);
    g_autoptr(GPtrArray) paths = shards_in(path, error);
    if (paths && paths->len == 0)
        return fail(error, FAILURE_INPUT, "%s has no shards", path);
    for (guint i = 0; paths && i < paths->len; i++)
        if (!merge_one(ladder, paths->pdata[i], threads, merged, error))
            return false;
    return paths != NULL;
}
