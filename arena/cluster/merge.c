/* Records the results of shards. */
#include "results_file.h"

#include "ladder/season.h"
#include "ledger/archive.h"
#include "ledger/erase.h"
#include "ledger/sources.h"

typedef struct {
    Ledger *ledger;
    Merged *merged;
    /* One flag for each plan, set if the ledger already has the match or has erased it. The flags
     * are computed in advance, because the reader's threads cannot query the ledger. */
    bool *is_unwanted;
} Merger;

static bool store_replay(void *context, PlayedMatch *match, GError **error) {
    const Merger *merger = context;
    bool stored = merger->is_unwanted[match->plan.tag] ||
                  archive_store(ledger_home(merger->ledger), match, false, error);
    g_clear_pointer(&match->replay, replay_free);
    return stored;
}

static bool record_all(void *context, GPtrArray *matches, GError **error) {
    const Merger *merger = context;
    Ledger *ledger = merger->ledger;
    for (guint i = matches->len; i-- > 0;)
        if (!((PlayedMatch *)matches->pdata[i])->id) {
            g_ptr_array_remove_index(matches, i);
            merger->merged->known++;
        }
    if (matches->len == 0 || !archive_sync(ledger_home(ledger), error))
        return !*error;
    ledger_begin(ledger);
    for (guint i = 0; i < matches->len; i++) {
        const PlayedMatch *match = matches->pdata[i];
        bool known = ledger_has_match(ledger, &match->plan);
        if (known)
            archive_discard(ledger_home(ledger), match);
        else
            ledger_record_match(ledger, match,
                                match->plan.random_seeds.are_secret ? KIND_LADDER : KIND_EVENT);
        merger->merged->known += known;
        merger->merged->merged += !known;
    }
    return ledger_commit(ledger, error);
}

/* Makes the shard's matches count towards the ladder's ratings. It adds to the ladder only the
 * pairings that occur in the shard, so that a merge never commits the ladder to a full round
 * robin. */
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
    g_autofree bool *is_unwanted = g_new0(bool, shard->plans->len + 1);
    for (guint i = 0; i < shard->plans->len; i++) {
        const MatchPlan *plan = &g_array_index(shard->plans, MatchPlan, i);
        is_unwanted[i] =
            ledger_has_match(ladder->ledger, plan) || ledger_has_erased(ladder->ledger, plan);
    }
    Merger merger = {.ledger = ladder->ledger, .merged = merged, .is_unwanted = is_unwanted};
    Work work = {.digest = store_replay, .collect = record_all, .context = &merger};
    return results_file_read(shard, results_path, &work, threads, merged, error) &&
           (!shard_is_for_ladder(shard) || !ladder->season ||
            count_on_ladder(ladder, shard, error));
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
