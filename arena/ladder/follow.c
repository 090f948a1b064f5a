#include "ladder/follow.h"

#include "support/text.h"

/* Fetching stays at most this many rows ahead of submitting, to limit the memory that fetched bots
 * use. */
enum { MOST_ROWS_AHEAD = 32 };

Following following_begin(guint count, Access access) {
    return (Following){.rows = g_new0(RosterRow, count),
                       .count = count,
                       .access = access,
                       .pool = fetch_pool_new(),
                       .ids = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
                       .failed = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL)};
}

void following_clear(Following *following) {
    fetch_pool_free(following->pool);
    for (guint i = 0; i < following->count; i++) {
        RosterRow *row = &following->rows[i];
        fetched_clear(&row->pooled.fetched);
        g_clear_error(&row->pooled.problem);
        repo_url_clear(&row->repo);
        g_clear_pointer(&row->known, submitted_bot_free);
    }
    g_free(following->rows);
    g_hash_table_unref(following->ids);
    g_hash_table_unref(following->failed);
}

static bool is_known(Ledger *ledger, const RepoUrl *repo) {
    g_autoptr(GPtrArray) bots = ledger_bots_of_repository(ledger, repo->repository);
    return bots->len > 0 || ledger_is_barred(ledger, repo->owner, repo->repository, NULL);
}

/* Returns the repository's bot if it has exactly one, and that one is ranked. */
static SubmittedBot *only_bot_of(Ledger *ledger, const RepoUrl *repo) {
    g_autoptr(GPtrArray) bots = ledger_bots_of_repository(ledger, repo->repository);
    return bots->len == 1 && submitted_bot_is_ranked(bots->pdata[0])
               ? g_ptr_array_steal_index(bots, 0)
               : NULL;
}

static void start_row(Following *following, Ledger *ledger, RosterRow *row) {
    if (row->pooled.problem || !submit_check_repo_url(&row->repo, &row->pooled.problem))
        return;
    if (fetch_pool_gave_up_on(following->pool, row->repo.host)) {
        failure_set(&row->pooled.problem, FAILURE_HOST, "%s: " SAYS_HOST_IS_BUSY, row->repo.url);
        return;
    }
    row->known = only_bot_of(ledger, &row->repo);
    row->pooled.request = (FetchRequest){.repo = &row->repo,
                                         .access = following->access,
                                         .known_commit = row->known ? row->known->commit : NULL,
                                         .heeds_withdrawal = true};
    row->is_under_way = true;
    fetch_pool_start(following->pool, &row->pooled);
}

static void await_row(Following *following, Ledger *ledger, guint index) {
    while (true) {
        while (following->started < MIN(following->count, index + MOST_ROWS_AHEAD) &&
               !fetch_pool_is_full(following->pool))
            start_row(following, ledger, &following->rows[following->started++]);
        if (index < following->started && !following->rows[index].is_under_way)
            return;
        ((RosterRow *)fetch_pool_finish(following->pool))->is_under_way = false;
    }
}

static bool submit_row(RosterRow *row, Ledger *ledger, Lanes *lanes, Registration *registration,
                       GError **error) {
    PooledFetch *fetch = &row->pooled;
    Submission submission = {.request = fetch->request, .submitter = SUBMITTER_ROSTER};
    submission.request.known_commit = NULL;
    if (fetch->problem)
        return fail(error, failure_of(fetch->problem), "%s", fetch->problem->message);
    /* The download was skipped because the commit is known. But a different branch is a different
     * bot, which needs the files, so fetch it again in full. */
    if (row->known && !fetch->fetched.bot &&
        !g_str_equal(fetch->fetched.branch, row->known->branch))
        return submit_bot(ledger, lanes, &submission, registration, error);
    return submit_check_fetched(&row->repo, &fetch->fetched, error) &&
           submit_fetched(ledger, lanes, &submission, &fetch->fetched, registration, error);
}

bool follow_row(Following *following, Ledger *ledger, Lanes *lanes, guint index,
                Registration *registration, GError **error) {
    RosterRow *row = &following->rows[index];
    await_row(following, ledger, index);
    bool entered = submit_row(row, ledger, lanes, registration, error);
    g_clear_pointer(&row->pooled.fetched.bot, bot_free);
    if (!row->repo.repository) {
        following->doubtful_rows++;
        return false;
    }
    if (entered)
        g_hash_table_add(following->ids, g_strdup(registration->bot->who.id));
    else
        g_hash_table_add(following->failed, g_strdup(row->repo.repository));
    following->usable_rows++;
    following->doubtful_rows += !entered && !is_known(ledger, &row->repo);
    return entered;
}

GPtrArray *following_finish(const Following *following, Ledger *ledger, GPtrArray *problems,
                            GError **error) {
    ledger_begin(ledger);
    g_autoptr(GPtrArray) bots = ledger_listed_bots(ledger);
    for (guint i = bots->len; i-- > 0;) {
        const SubmittedBot *bot = bots->pdata[i];
        bool stays = g_hash_table_contains(following->ids, bot->who.id) ||
                     g_hash_table_contains(following->failed, bot->repository);
        if (!stays && following->doubtful_rows > 0 && submitted_bot_is_ranked(bot))
            texts_add(
                problems,
                "%s is not in the roster, but a row that failed may be meant for this bot, so it "
                "stays on the ladder. To withdraw it, correct or remove the rows that fail",
                bot->who.label);
        stays |= following->doubtful_rows > 0;
        if (!stays)
            ledger_drop_bot(ledger, bot->who.id);
        if (stays || !submitted_bot_is_ranked(bot))
            g_ptr_array_remove_index(bots, i);
    }
    return ledger_commit(ledger, error) ? g_steal_pointer(&bots) : NULL;
}
